async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name).first

    def field(name):
        return page.get_by_role("textbox", name=name).first

    async def shown(text):
        await page.get_by_text(text).first.wait_for(timeout=30_000)

    async def go(name, text):
        await page.get_by_role("link", name=name).first.click()
        await shown(text)
        await page.wait_for_timeout(700)

    await page.goto("/")
    await shown("Keep me signed in")
    await field("Username").fill("maria")
    await field("Password").fill("wrong-password")
    async with keep("login-failed", "Clicked Sign in with a wrong password"):
        await button("Sign in").click()
        await shown("Wrong username")
    await field("Password").fill("sales-desk")
    async with keep("overview", "Signed in as maria"):
        await button("Sign in").click()
        await shown("Fjord Travel")
    await go("Customers", "Regions")
    async with keep("contact-popover", "Clicked Contact in the row of Birch Legal"):
        await page.get_by_role("button", name="Contact").nth(1).click()
    await page.keyboard.press("Escape")
    async with keep("delete-dialog", "Clicked the bin in the row of Delta Freight"):
        await page.get_by_role("button", name="delete").nth(3).click()
        await shown("cannot be undone")
    async with keep("deleted", "Confirmed deleting Delta Freight"):
        await button("Yes, delete").click()
        await shown("was deleted")
    async with keep("regions-open", "Opened the Regions filter"):
        await page.get_by_role("combobox").click()
    await page.get_by_role("option", name="North").click()
    await page.keyboard.press("Escape")
    await field("Search").fill("zebra")
    async with keep("no-customers", "Searched for zebra among the customers in the North"):
        await field("Search").press("Enter")
        await shown("No customers match")
    await go("New deal", "Create deal")
    async with keep("deal-error", "Clicked Create deal with an empty Company"):
        await button("Create deal").click()
        await shown("Company is required")
    await field("Company").fill("Grove Hotels")
    await field("Contact email").fill("buyer@example.com")
    async with keep("date-picker", "Filled in Company and Contact email and clicked Closing date"):
        await page.get_by_test_id("stDateInputField").click()
    await page.keyboard.press("Escape")
    async with keep("deal-created", "Clicked Create deal for Grove Hotels"):
        await button("Create deal").click()
        await shown("was created")
    async with keep("expenses", "Clicked Expenses"):
        await go("Expenses", "Hotel in Lyon")
    async with keep("upload", "Clicked the Upload receipts tab"):
        await page.get_by_role("tab", name="Upload receipts").click()
    await go("Settings", "Save settings")
    await page.get_by_text("Advanced").click()
    async with keep("settings-saved", "Opened Advanced and clicked Save settings"):
        await button("Save settings").click()
        await shown("Settings saved")
