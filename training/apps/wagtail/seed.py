import io

from django.contrib.auth.models import Group, User
from django.core.files.images import ImageFile
from home.models import ArticlePage, HomePage
from PIL import Image as Picture
from wagtail.contrib.redirects.models import Redirect
from wagtail.images.models import Image

admin = User.objects.create_superuser("admin", "admin@example.com", "corner-bakery", first_name="Ada", last_name="Moss")
for number, person in enumerate(["Ben Carter", "Chloe Dubois", "Dev Patel", "Freya Lund", "Hugo Alves"]):
    first, last = person.split()
    user = User.objects.create_user(
        first.lower(), f"{first.lower()}@example.com", first_name=first, last_name=last, is_active=number != 3
    )
    user.groups.add(Group.objects.all()[number % 2])

home = HomePage.objects.get()
for number, title in enumerate(
    [
        "Sourdough basics",
        "Rye bread week",
        "Opening hours",
        "Wedding cakes",
        "Bread for beginners",
        "Meet the bakers",
        "Summer menu",
    ]
):
    article = home.add_child(
        instance=ArticlePage(
            title=title,
            intro=f"All about {title.lower()}",
            body="<p>Fresh from the oven every morning.</p>",
            live=False,
            owner=admin,
        )
    )
    revision = article.save_revision(user=admin, log_action=True)
    if number % 3 != 2:
        revision.publish(user=admin)

for number, title in enumerate(["Baguettes", "Croissant", "Shop front", "Flour sacks", "Lemon tart", "Stone oven"]):
    data = io.BytesIO()
    Picture.new("RGB", (640, 420), f"hsl({20 + number * 25}, 50%, 60%)").save(data, "PNG")
    Image.objects.create(title=title, file=ImageFile(data, name=f"{title}.png"))

for old in ["/hours", "/old-menu", "/team", "/cakes"]:
    Redirect.add_redirect(old, home)
