from base64 import b64encode

MAIL = [
    ("Accounts", "amy", "Confirm your email address", "signup"),
    ("Accounts", "amy", "Welcome to Trailhead", "signup"),
    ("Shop", "bruno", "Order 1042 is confirmed", "orders"),
    ("Accounts", "carla", "Reset your password", "security"),
    ("Shop", "bruno", "Order 1042 has shipped", "orders"),
    ("Newsletter", "dev", "Ten walks for the autumn", "news"),
    ("Billing", "carla", "Your receipt for October", "billing"),
    ("Accounts", "dev", "New sign-in on your account", "security"),
    ("Shop", "amy", "Order 1043 was cancelled", "orders"),
]


async def send(page, sender, to, subject, tag):
    text = f"Hello {to.title()}, thank you for using Trailhead. Your reference is TH-4821."
    receipt = {"Filename": "receipt.csv", "Content": b64encode(b"item,amount\nBoots,129\n").decode()}
    mail = {
        "From": {"Name": f"Trailhead {sender}", "Email": f"{sender.lower()}@example.org"},
        "To": [{"Email": f"{to}@example.com"}],
        "Subject": subject,
        "Text": text,
        "HTML": f'<h2 style="color:teal;border-radius:4px">{subject}</h2><p style="margin:8px">{text}</p>',
        "Tags": [tag],
        "Attachments": [receipt] if tag == "billing" else [],
    }
    await page.request.post("/api/v1/send", data=mail)


async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name).locator("visible=true").first

    async with keep("empty", "Opened the inbox before any mail was sent"):
        await page.goto("/")
    for mail in MAIL:
        await send(page, *mail)
    async with keep("inbox", "Reloaded the inbox after nine messages were sent"):
        await page.reload()
        await page.get_by_text("Reset your password", exact=True).wait_for()
    async with keep("message", "Clicked the message Your receipt for October"):
        await page.get_by_text("Your receipt for October", exact=True).click()
        await page.locator("#nav-headers-tab").wait_for()
    async with keep("headers", "Clicked the Headers tab"):
        await page.click("#nav-headers-tab")
    async with keep("html-check", "Clicked the HTML Check tab"):
        await page.get_by_text("HTML Check").locator("visible=true").first.click()
    await page.click("#nav-plain-text-tab")
    async with keep("download-menu", "Clicked Download above the message"):
        await button("Download").click()
    await page.goto("/")
    await page.get_by_placeholder("Search mailbox").fill("order")
    async with keep("search", "Searched the mailbox for order"):
        await page.keyboard.press("Enter")
    await page.get_by_placeholder("Search mailbox").fill("refund")
    async with keep("nothing-found", "Searched the mailbox for refund"):
        await page.keyboard.press("Enter")
    await page.goto("/")
    await page.get_by_text("Reset your password", exact=True).click(modifiers=["Control"])
    async with keep("selected", "Selected the messages Reset your password and Welcome to Trailhead"):
        await page.get_by_text("Welcome to Trailhead", exact=True).click(modifiers=["Control"])
    await page.goto("/")
    async with keep("delete-all", "Clicked Delete all"):
        await button("Delete all").click()
    await page.goto("/")
    async with keep("settings", "Clicked the cog at the bottom of the side bar"):
        await page.locator("[data-bs-target='#SettingsModal']").locator("visible=true").click()
    await page.goto("/")
    await button("Tags").click()
    async with keep("edit-tags", "Chose Edit tags in the Tags menu"):
        await page.locator("[data-bs-target='#EditTagsModal']").locator("visible=true").click()
