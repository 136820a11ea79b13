async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name, exact=True).first

    def row(title):
        return page.locator("tr", has_text=title)

    async def tab(name):
        await page.locator(".tabs").get_by_role("link", name=name).click()

    async with keep("watches", "Opened the list of watches"):
        await page.goto("/")
    await page.fill("#url", "htp://127.0.0.1/prices")
    async with keep("add-error", "Clicked Watch with an address that begins with the misspelt htp"):
        await button("Watch").click()
    await page.goto("/")
    async with keep("selected", "Ticked Laptop price and Job openings"):
        await row("Laptop price").get_by_role("checkbox").check()
        await row("Job openings").get_by_role("checkbox").check()
    async with keep("paused", "Clicked Pause with two watches ticked"):
        await button("Pause").click()
    async with keep("edit", "Clicked Edit in the row of Concert tickets"):
        await row("Concert tickets").get_by_role("link", name="Edit").click()
    async with keep("filters", "Clicked the Filters & Triggers tab"):
        await tab("Filters & Triggers")
    await tab("General")
    await page.fill("#title", "Concert tickets for June")
    async with keep("saved", "Changed the title of the watch and clicked Save"):
        await button("Save").click()
    async with keep("history", "Opened the history of Laptop price"):
        await page.goto(await row("Laptop price").locator("a.diff-link").get_attribute("href"))
    await page.goto("/tags/list")
    await page.fill("#name", "Hobbies")
    async with keep("group-added", "Added a group called Hobbies"):
        await button("Save").click()
    await page.goto("/import")
    async with keep("import", "Typed two addresses into the import form"):
        await page.locator("textarea[name=urls]").fill("https://example.com/news\nhttps://example.com/prices")
    async with keep("settings", "Opened Settings"):
        await page.goto("/settings")
    async with keep("fetching", "Clicked the Fetching tab of the settings"):
        await tab("Fetching")
    await tab("General")
    await page.fill("#application-password", "watch-tower")
    await button("Save").click()
    await page.goto("/login")
    await page.fill("#password", "wrong-password")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await button("Login").click()
