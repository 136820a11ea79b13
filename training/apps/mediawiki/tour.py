async def tour(page, keep):
    async def visit(title):
        await page.goto(f"/index.php?title={title}", wait_until="networkidle")

    await visit("Special:CreateAccount")
    await page.fill("#wpName2", "Felix")
    await page.fill("#wpPassword2", "Seedlings-2024")
    await page.fill("#wpRetype", "Seedlings-2025")
    async with keep("passwords-differ", "Clicked Create your account with two different passwords"):
        await page.click("#wpCreateaccount")
    await visit("Special:UserLogin&returnto=Tomato")
    await page.fill("#wpName1", "Rosa")
    await page.fill("#wpPassword1", "wrong")
    async with keep("login-failed", "Clicked Log in with a wrong password"):
        await page.click("#wpLoginAttempt")
    await page.fill("#wpPassword1", "Gardens-of-2024")
    async with keep("article", "Logged in as Rosa and came back to the article Tomato"):
        await page.click("#wpLoginAttempt")
        await page.locator("th.headerSort").first.wait_for()
    async with keep("more-menu", "Clicked More beside the article's tabs"):
        await page.click("#p-cactions-checkbox")
    async with keep("history", "Clicked View history"):
        await page.click("#ca-history a")
        await page.wait_for_load_state("networkidle")
    async with keep("differences", "Clicked Compare selected revisions"):
        await page.locator(".mw-history-compareselectedversions-button").first.click()
    async with keep("editor", "Opened the editor for the article Carrot"):
        await visit("Carrot&action=edit")
    await page.fill("#wpTextbox1", "The '''carrot''' likes loose, sandy soil.\n== Sowing ==\nSow thinly in April.")
    await page.fill("#wpSummary", "Add sowing")
    async with keep("edit-saved", "Added a section about sowing and clicked Save changes"):
        await page.click("#wpSave")
        await page.get_by_text("Your edit was saved").wait_for()
    await page.fill("#searchInput", "soil")
    async with keep("search", "Searched for soil"):
        await page.keyboard.press("Enter")
        await page.locator(".searchresults").wait_for()
        await page.wait_for_load_state("networkidle")
    async with keep("recent-changes", "Opened Recent changes"):
        await visit("Special:RecentChanges")
        await page.locator(".mw-rcfilters-ui-filterTagMultiselectWidget").wait_for()
    await visit("Special:MovePage/Basil")
    await page.fill("#wpNewTitleMain input", "Sweet basil")
    async with keep("move", "Typed a new title and a reason in the form that moves the article Basil"):
        await page.fill("#wpReason input", "The usual name")
    async with keep("moved", "Clicked Move page"):
        await page.click("button[name=wpMove]")
    async with keep("delete", "Chose Delete on the article Compost"):
        await visit("Compost&action=delete")
    async with keep("preferences", "Opened Preferences"):
        await visit("Special:Preferences")
    await page.get_by_role("tab", name="Editing").click()
    await page.get_by_label("Mark all edits minor by default").check()
    async with keep("preferences-saved", "Ticked Mark all edits minor by default and clicked Save"):
        await page.click("#prefcontrol button")
        await page.get_by_text("Your preferences have been saved").last.wait_for()
        await page.wait_for_load_state("networkidle")
