"""The records of a veterinary clinic."""

import datetime
from typing import ClassVar, Literal

from sqladmin import Admin, ModelView
from sqladmin.authentication import AuthenticationBackend
from sqlalchemy import ForeignKey, Text, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship
from starlette.applications import Starlette
from wtforms.validators import ValidationError

PATIENTS = [
    ("Biscuit", "Dog", "Anna Reid"),
    ("Miso", "Cat", "Kenji Mori"),
    ("Clover", "Rabbit", "Sofia Marin"),
    ("Bruno", "Dog", "Peter Holm"),
    ("Luna", "Cat", "Amira Saleh"),
    ("Pepper", "Dog", "George Bell"),
    ("Bramble", "Rabbit", "Irene Costa"),
]


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    name: Mapped[str]

    def __str__(self):
        return self.name


class Owner(Base):
    __tablename__ = "owners"
    email: Mapped[str]
    newsletter: Mapped[bool] = mapped_column(default=False)


class Pet(Base):
    __tablename__ = "pets"
    species: Mapped[Literal["Dog", "Cat", "Rabbit"]]
    born: Mapped[datetime.date | None]
    weight: Mapped[float | None]
    vaccinated: Mapped[bool]
    notes: Mapped[str | None] = mapped_column(Text)
    owner_id: Mapped[int] = mapped_column(ForeignKey("owners.id"))
    owner: Mapped[Owner] = relationship()


def above_zero(form, field):
    if field.data is not None and field.data <= 0:
        raise ValidationError("The weight must be above zero.")


class Pets(ModelView, model=Pet):
    column_list = ("name", "species", "owner", "weight", "vaccinated")
    column_searchable_list = ("name",)
    column_sortable_list = ("name", "weight")
    form_columns = ("name", "owner", "species", "born", "weight", "vaccinated", "notes")
    form_args: ClassVar = {"weight": {"validators": [above_zero]}}


class Owners(ModelView, model=Owner):
    column_list = ("id", "name", "email", "newsletter")


class Login(AuthenticationBackend):
    async def login(self, request):
        request.session["known"] = (await request.form())["password"] == "paw-prints"
        return request.session["known"]

    async def logout(self, request):
        request.session.clear()
        return True

    async def authenticate(self, request):
        return request.session.get("known", False)


engine = create_engine("sqlite:///clinic.db")
Base.metadata.create_all(engine)
with Session(engine) as session, session.begin():
    for number, (name, species, person) in enumerate(PATIENTS):
        owner = Owner(name=person, email=f"{person.split()[0].lower()}@example.com", newsletter=number % 2 == 0)
        born = datetime.date(2016 + number, 3, 14)
        session.add(
            Pet(name=name, species=species, owner=owner, born=born, weight=3.5 + number, vaccinated=number % 3 > 0)
        )

app = Starlette()
admin = Admin(app, engine, title="Riverside Vets", authentication_backend=Login("only-for-recording"))
admin.add_view(Pets)
admin.add_view(Owners)
