async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def icon(name):
        return page.locator("button").filter(has=page.get_by_text(name, exact=True))

    async def visit(path):
        await page.goto(path)
        await page.wait_for_function("window.did_handshake")

    await visit("/")
    await page.get_by_label("Email").fill("maria@example.com")
    await page.get_by_label("Password").fill("wrong-password")
    async with keep("login-failed", "Clicked Sign in with a wrong password"):
        await button("Sign in").click()
    await page.get_by_label("Password").fill("camp-side")
    async with keep("channel", "Signed in"):
        await button("Sign in").click()
        await page.get_by_text("new prototype").wait_for()
    await page.get_by_placeholder("Message #general").fill("See you all there.")
    async with keep("sent", "Sent the message See you all there."):
        await icon("send").click()
    async with keep("message-menu", "Clicked the three dots beside Keiko's message"):
        await icon("more_vert").nth(1).click()
    async with keep("delete-dialog", "Chose Delete message"):
        await page.get_by_text("Delete message").click()
    async with keep("deleted", "Confirmed deleting the message"):
        await button("Delete").click()
    await visit("/channel/support")
    async with keep("account-menu", "Clicked the account icon in the empty support channel"):
        await icon("account_circle").click()
    await page.keyboard.press("Escape")
    await icon("add").click()
    await page.get_by_label("Channel name").fill("design")
    async with keep("name-taken", "Clicked Create for a channel called design, which exists"):
        await button("Create").click()
    await visit("/members")
    async with keep("members", "Ticked Keiko Sato in the members"):
        await page.locator("tr", has_text="Keiko").get_by_role("checkbox").click()
    await button("Invite").click()
    await page.get_by_label("Email address").fill("ines@example.com")
    async with keep("invite-role", "Typed an email address in the invitation and opened Role"):
        await page.locator(".q-select", has_text="Role").click()
    await page.get_by_role("option", name="Guest").click()
    async with keep("invited", "Chose Guest and clicked Send invitation"):
        await button("Send invitation").click()
    async with keep("profile", "Opened Preferences"):
        await visit("/preferences")
    await page.get_by_role("tab", name="Notifications").click()
    await page.get_by_text("Email me a daily digest").click()
    async with keep("saved", "Ticked Email me a daily digest and clicked Save changes"):
        await button("Save changes").click()
