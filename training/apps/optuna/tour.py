async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name).locator("visible=true").last

    async def visit(path, text):
        await page.goto(f"/dashboard/{path}")
        await page.get_by_text(text).locator("visible=true").first.wait_for(timeout=30_000)
        await page.wait_for_timeout(1200)

    async with keep("studies", "Opened the list of studies"):
        await visit("", "price-model")
    async with keep("search", "Typed churn into Search study"):
        await page.get_by_placeholder("Search study").fill("churn")
        await page.wait_for_timeout(700)
    await page.get_by_placeholder("Search study").fill("")
    async with keep("sort-menu", "Opened the Sort drop-down"):
        await page.locator(".MuiSelect-select").first.click()
    await page.keyboard.press("Escape")
    async with keep("create-dialog", "Clicked Create"):
        await button("Create").click()
    name = page.get_by_role("dialog").get_by_role("textbox").first
    async with keep("name-taken", "Typed price-model, which exists, as the name of the new study"):
        await name.fill("price-model")
        await page.wait_for_timeout(700)
    await name.fill("delivery-times")
    await page.wait_for_timeout(700)
    async with keep("created", "Created a study called delivery-times"):
        await page.get_by_role("dialog").get_by_role("button", name="Create").click()
    async with keep("rename-dialog", "Clicked the pencil on the last study's card"):
        await button("rename study").click()
    await button("Cancel").click()
    await page.get_by_role("dialog").wait_for(state="hidden")
    async with keep("delete-dialog", "Clicked the bin on the last study's card"):
        await button("delete study").click()
    async with keep("deleted", "Clicked Yes to delete the study"):
        await button("Yes").click()
    async with keep("history", "Opened the study churn-boosting"):
        await visit("studies/2", "Best Trial")
    async with keep("trial-list", "Opened Trials (List) of churn-boosting"):
        await visit("studies/2/trials", "Trial 3")
    async with keep("trial-table", "Opened Trials (Table) of churn-boosting"):
        await visit("studies/2/trialTable", "Download CSV")
    async with keep("settings", "Clicked Settings in the sidebar"):
        await button("Settings").click()
    async with keep("compare", "Opened the comparison of two studies"):
        await visit("compare-studies?ids=2,3", "price-model")
