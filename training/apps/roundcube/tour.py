async def tour(page, keep):
    await page.goto("/")
    await page.fill("#rcmloginuser", "claire")
    await page.fill("#rcmloginpwd", "wrong")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await page.click("#rcmloginsubmit")
        await page.get_by_text("Login failed").wait_for()
    await page.fill("#rcmloginpwd", "Letters-2024")
    async with keep("inbox", "Logged in as claire"):
        await page.click("#rcmloginsubmit")
        await page.get_by_text("Lunch on Friday?").wait_for()
    await page.get_by_text("Your parking permit").click()
    await page.wait_for_timeout(1000)
    async with keep("more-menu", "Selected the message Your parking permit and clicked More"):
        await page.click("#messagemenulink")
    await page.keyboard.press("Escape")
    async with keep("deleted", "Clicked Delete with the message Your parking permit selected"):
        await page.click("#toolbar-menu a.delete")
        await page.locator("#messagestack .confirmation").wait_for()
    async with keep("list-options", "Clicked Options above the list of messages"):
        await page.locator("#layout-list .toolbar a.options").click()
    await page.locator(".ui-dialog button.cancel").click()
    await page.fill("#mailsearchform", "invoice")
    async with keep("search", "Searched the inbox for invoice"):
        await page.keyboard.press("Enter")
        await page.get_by_text("2 messages found").wait_for()
    async with keep("message", "Double-clicked the message Corrected invoice 2041"):
        await page.get_by_text("Corrected invoice 2041").dblclick()
        await page.locator("#messagebody").wait_for()
    async with keep("compose", "Clicked Compose"):
        await page.click("#taskmenu a.compose")
        await page.locator("#compose-subject").wait_for()
    await page.locator("#compose_to .recipient-input input").fill("ravi@example.org")
    await page.fill("#composebody", "Friday suits me. Shall we say half past twelve?")
    async with keep("no-subject", "Clicked Send on a message that has no subject"):
        await page.click("button.send")
    await page.locator(".ui-dialog button.cancel").click()
    await page.fill("#compose-subject", "Lunch")
    async with keep("draft-saved", "Typed the subject Lunch and clicked Save"):
        await page.click("#toolbar-menu a.save")
        await page.locator("#messagestack .confirmation").wait_for()
    async with keep("contacts", "Clicked Contacts"):
        await page.click("#taskmenu a.contacts")
        await page.get_by_text("Tom Becker").wait_for()
    await page.get_by_text("Tom Becker").click()
    await page.wait_for_timeout(1000)
    async with keep("delete-contact", "Selected the contact Tom Becker and clicked Delete"):
        await page.click("#toolbar-menu a.delete")
    async with keep("folders", "Opened Settings > Folders"):
        await page.goto("/?_task=settings&_action=folders")
    async with keep("preferences", "Opened the preferences for composing messages"):
        await page.goto("/?_task=settings&_action=edit-prefs&_section=compose&_framed=1")
    async with keep("new-contact", "Opened the form for a new contact"):
        await page.goto("/?_task=addressbook&_action=add&_source=0&_framed=1")
