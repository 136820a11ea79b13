async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name, exact=True).last

    def link(name):
        return page.get_by_role("link", name=name).first

    async def tick(name):
        row = page.locator(".ag-row", has_text=name).first
        await row.locator(".ag-checkbox-input").first.click()

    await page.goto("/")
    async with keep("runs", "Clicked the Customer churn experiment"):
        await link("Customer churn").click(timeout=40_000)
        await link("forest-deep").wait_for()
    async with keep("columns", "Opened the Columns drop-down above the runs"):
        await page.get_by_text("Columns", exact=True).click()
    await page.keyboard.press("Escape")
    await page.get_by_test_id("create-experiment-button").click()
    async with keep("create-error", "Clicked Create in the Create Experiment dialog with an empty name"):
        await button("Create").click()
    await page.get_by_role("dialog").get_by_role("button", name="Close").click()
    async with keep("selected", "Ticked the runs forest-deep and boosted-fast"):
        await tick("forest-deep")
        await tick("boosted-fast")
    async with keep("delete-runs", "Clicked Delete with two runs ticked"):
        await button("Delete").click()
    await page.get_by_role("dialog").get_by_role("button", name="Close").click()
    async with keep("compare", "Clicked Compare with two runs ticked"):
        await button("Compare").click()
        await page.get_by_text("Run details").wait_for()
        await page.wait_for_timeout(2000)
    await page.go_back()
    search = page.locator("[data-test-id=search-box], [data-testid=search-box]").first
    await search.fill("metrics.accuracy > 0.99")
    async with keep("no-runs", "Searched the runs for metrics.accuracy > 0.99"):
        await search.press("Enter")
        await page.wait_for_timeout(1500)
    await search.fill("")
    await search.press("Enter")
    async with keep("run", "Clicked the run forest-deep"):
        await link("forest-deep").click()
        await page.get_by_text("learning_rate").first.wait_for()
    async with keep("metrics", "Clicked the Model metrics tab of the run"):
        await page.get_by_role("tab", name="Model metrics").click()
        await page.wait_for_timeout(2500)
    async with keep("models", "Clicked Models in the top bar and closed the announcement"):
        await link("Models").click()
        await button("Try it now").click()
        await link("fraud-scorer").wait_for()
    await button("Create Model").click()
    await page.get_by_role("dialog").get_by_role("textbox").fill("fraud-scorer")
    async with keep("model-exists", "Clicked Create for a new model with the name fraud-scorer, which is taken"):
        await button("Create").click()
        await page.wait_for_timeout(1000)
    await page.reload()
    async with keep("model", "Clicked the model churn-classifier"):
        await link("churn-classifier").click()
        await link("Version 2").wait_for()
    async with keep("version", "Clicked Version 2 of churn-classifier"):
        await link("Version 2").click()
        await page.get_by_text("Source Run").wait_for()
    await page.goto("/")
    await link("Customer churn").click()
    await link("forest-deep").wait_for()
    await button("Share").click()
    async with keep("link-copied", "Clicked Share on the experiment and then Copy"):
        await page.context.grant_permissions(["clipboard-write"])
        await button("Copy").click()
