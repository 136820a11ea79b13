import base64
import hashlib

PACKAGES = {
    "acme-buttons": "Buttons and toolbars in the house style",
    "acme-charts": "Line and bar charts for dashboards",
    "date-helpers": "Formats dates for invoices",
    "invoice-pdf": "Turns an order into a PDF invoice",
    "price-rules": "Discounts and taxes for the shop",
}


async def publish(page):
    response = await page.request.put(
        "/-/user/org.couchdb.user:maria", data={"name": "maria", "password": "acme-packages"}
    )
    headers = {"Authorization": f"Bearer {(await response.json())['token']}"}
    content = b"An archive that nobody opens."
    for name, description in PACKAGES.items():
        for version in ("1.0.0", "1.1.0", "1.2.3", "2.0.0"):
            file = f"{name}-{version}.tgz"
            readme = f"# {name}\n\n{description}.\n\n## Usage\n\nImport it and call `setup()` once.\n"
            manifest = {
                "name": name,
                "version": version,
                "description": description,
                "readme": readme,
                "license": "MIT",
                "keywords": ["acme", name.split("-")[1]],
                "author": {"name": "Maria Lopez", "email": "maria@example.com"},
                "homepage": f"https://example.com/{name}",
                "bugs": {"url": f"https://example.com/{name}/bugs"},
                "dependencies": {other: "^1.0.0" for other in PACKAGES if other != name},
                "dist": {"shasum": hashlib.sha1(content).hexdigest(), "tarball": f"http://127.0.0.1/{name}/-/{file}"},
            }
            data = {
                "name": name,
                "readme": readme,
                "dist-tags": {"latest": version},
                "versions": {version: manifest},
                "_attachments": {file: {"data": base64.b64encode(content).decode(), "length": len(content)}},
            }
            response = await page.request.put(f"/{name}", data=data, headers=headers)
            assert response.ok, await response.text()


async def tour(page, keep):
    async with keep("empty", "Opened the registry before anything was published"):
        await page.goto("/")
        await page.get_by_text("No Package Published").wait_for()
    await publish(page)
    async with keep("packages", "Opened the list of packages"):
        await page.goto("/")
        await page.get_by_text("acme-charts").wait_for()
    await page.get_by_role("button", name="Login").click()
    async with keep("login-errors", "Typed a username and a password of one letter each in the login dialog"):
        await page.fill("[name=username]", "m")
        await page.fill("[name=password]", "x")
    await page.fill("[name=username]", "maria")
    await page.fill("[name=password]", "wrong-password")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await page.locator("form button[type=submit]").click()
        await page.wait_for_timeout(600)
    await page.fill("[name=password]", "acme-packages")
    await page.locator("form button[type=submit]").click()
    async with keep("account-menu", "Logged in and clicked the account icon"):
        await page.click("#header--button-account")
    await page.keyboard.press("Escape")
    async with keep("settings", "Clicked the gear in the top bar"):
        await page.get_by_test_id("header--tooltip-settings").click()
    async with keep("languages", "Clicked the Translations tab of the settings"):
        await page.get_by_role("tab").last.click()
    await page.goto("/")
    async with keep("search", "Typed acme into the search box"):
        await page.get_by_placeholder("Search Packages").press_sequentially("acme")
        await page.wait_for_timeout(1200)
    async with keep("package", "Opened the package invoice-pdf"):
        await page.goto("/-/web/detail/invoice-pdf")
        await page.get_by_text("Usage").wait_for()
    async with keep("dependencies", "Clicked the Dependencies tab"):
        await page.get_by_role("tab", name="Dependencies").click()
    async with keep("versions", "Clicked the Versions tab"):
        await page.get_by_role("tab", name="Versions").click()
    async with keep("not-found", "Opened a package that does not exist"):
        await page.goto("/-/web/detail/old-widgets")
        await page.wait_for_timeout(1200)
