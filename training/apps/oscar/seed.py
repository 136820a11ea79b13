from decimal import Decimal
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management import call_command
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.core.loading import get_class, get_model
from PIL import Image, ImageDraw

GOODS = [
    ("Canvas Backpack", "Outdoors > Bags", "49.00", 12),
    ("Steel Water Bottle", "Outdoors > Camping", "18.50", 40),
    ("Camping Lantern", "Outdoors > Camping", "27.99", 0),
    ("Merino Scarf", "Clothing", "32.00", 7),
    ("Rain Jacket", "Clothing", "89.00", 5),
    ("Ceramic Teapot", "Kitchen", "24.75", 19),
    ("Oak Chopping Board", "Kitchen", "21.00", 23),
    ("Steel Coffee Grinder", "Kitchen", "38.40", 9),
]
PEOPLE = ["Nora Quinn", "Liam Okafor", "Priya Shah", "Tomas Berg", "Elena Rossi", "Sam Whitaker"]

for code, name in [("GB", "United Kingdom"), ("IE", "Ireland"), ("FR", "France"), ("DE", "Germany")]:
    get_model("address", "Country").objects.create(
        iso_3166_1_a2=code, name=name, printable_name=name, is_shipping_country=True
    )
kind = get_model("catalogue", "ProductClass").objects.create(name="Goods")
partner = get_model("partner", "Partner").objects.create(name="Leeds Warehouse")
Path("media").mkdir()
products = []
for number, (title, category, price, stock) in enumerate(GOODS):
    product = kind.products.create(
        title=title, upc=f"50100{number}", description=f"Our {title.lower()} is made to last for years."
    )
    product.categories.add(create_from_breadcrumbs(category))
    product.stockrecords.create(
        partner=partner, partner_sku=f"HG-{number + 101}", price=Decimal(price), num_in_stock=stock
    )
    picture = Image.new("RGB", (400, 400), "whitesmoke")
    ImageDraw.Draw(picture).regular_polygon((200, 200, 140), number + 3, fill=f"hsl({number * 45}, 45%, 55%)")
    picture.save(f"media/{number}.png")
    product.images.create(original=f"{number}.png")
    products.append(product)

for number, person in enumerate(PEOPLE):
    first, last = person.split()
    user = User.objects.create_user(
        first.lower(),
        f"{first.lower()}@example.com",
        "harbour-goods",
        first_name=first,
        last_name=last,
        is_staff=number == 0,
        is_superuser=number == 0,
    )
    basket = get_model("basket", "Basket").objects.create()
    basket.strategy = get_class("partner.strategy", "Default")()
    basket.add_product(products[3 + number % 5], 1 + number % 2)
    basket.add_product(products[1])
    method = get_class("shipping.methods", "Free")()
    charge = method.calculate(basket)
    total = get_class("checkout.calculators", "OrderTotalCalculator")().calculate(basket, charge)
    get_class("order.utils", "OrderCreator")().place_order(
        basket, total, method, charge, user=user, status="Shipped" if number % 3 == 1 else "Pending"
    )

call_command("rebuild_index", interactive=False)
