async def tour(page, keep):
    async def execute(query):
        await page.locator("textarea[name=expr]").fill(query)
        await page.get_by_role("button", name="Execute").click()

    # The first scrapes take some seconds.
    await page.wait_for_timeout(12_000)
    async with keep("home", "Opened the home page"):
        await page.goto("/classic/graph")
        await page.locator("textarea[name=expr]").wait_for()
    async with keep("table", "Executed the query up"):
        await execute("up")
    async with keep("query-error", "Executed the query sum(up, which lacks its closing bracket"):
        await execute("sum(up")
        await page.locator(".error.alert-danger").wait_for()
    await page.goto("/classic/graph?g0.expr=go_goroutines&g0.tab=1&g0.range_input=1m")
    async with keep("graph", "Clicked the Graph tab for the query go_goroutines"):
        await page.locator(".nav-tabs").get_by_text("Graph").click()
    async with keep("status-menu", "Clicked Status in the top bar"):
        await page.locator(".navbar").get_by_text("Status", exact=True).click()
    async with keep("targets", "Chose Targets in the Status menu"):
        await page.get_by_text("Targets", exact=True).click()
    async with keep("unhealthy", "Clicked Unhealthy on the Targets page"):
        await page.get_by_text("Unhealthy").click()
    await page.get_by_role("link", name="Alerts").click()
    async with keep("alerts", "Expanded the alert ServiceDown on the Alerts page"):
        await page.get_by_text("ServiceDown").first.click()
    async with keep("rules", "Opened Status > Rules"):
        await page.goto("/classic/rules")
