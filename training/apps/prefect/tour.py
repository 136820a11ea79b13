FLOWS = ["import-orders", "send-invoices", "refresh-reports", "backup-database", "sync-customers"]
RUNS = ["amber-fox", "brave-otter", "calm-heron", "daring-lynx", "eager-moose", "fancy-newt"]
STATES = ["COMPLETED", "FAILED", "COMPLETED", "RUNNING", "CANCELLED", "COMPLETED"]


async def seed(page):
    async def post(path, **data):
        response = await page.request.post(f"/api/{path}", data=data)
        assert response.ok, await response.text()
        return (await response.json()).get("id")

    for name, kind in [("local-pool", "process"), ("docker-pool", "docker"), ("cluster-pool", "kubernetes")]:
        await post("work_pools/", name=name, type=kind)
    flows = [await post("flows/", name=name) for name in FLOWS]
    schema = {"type": "object", "properties": {"region": {"type": "string", "title": "Region"}}}
    for flow, name in zip(flows, ["hourly", "month-end", "morning", "nightly", "weekly"], strict=True):
        schedules = [{"schedule": {"cron": "0 6 * * *"}, "active": True}]
        await post(
            "deployments/",
            name=name,
            flow_id=flow,
            tags=["production"],
            work_pool_name="local-pool",
            schedules=schedules,
            parameter_openapi_schema=schema,
        )
    for number, (name, state) in enumerate(zip(RUNS, STATES, strict=True)):
        run = await post("flow_runs/", name=name, flow_id=flows[number % 5], state={"type": "RUNNING"}, tags=["etl"])
        await post(f"flow_runs/{run}/set_state", state={"type": state}, force=True)
    for name, value in {"region": "eu-west", "batch_size": 500, "currency": "EUR", "retry_limit": 3}.items():
        await post("variables/", name=name, value=value, tags=["shared"])


async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name, exact=True).last

    def link(name):
        return page.get_by_role("link", name=name, exact=True).first

    async def visit(path, text):
        await page.goto(path)
        await page.get_by_text(text).locator("visible=true").first.wait_for(timeout=30_000)
        await page.wait_for_timeout(1000)

    # The server would fetch these views from another host.
    await page.route("**/api/collections/**", lambda route: route.fulfill(json={}))
    await seed(page)
    await visit("/dashboard", "local-pool")
    async with keep("dashboard", "Opened the dashboard and clicked Skip in the welcome dialog"):
        await button("Skip").click()
    async with keep("runs", "Opened Runs"):
        await visit("/runs", "brave-otter")
    await link("brave-otter").click()
    async with keep("run", "Opened the run brave-otter and clicked its Details tab"):
        await page.get_by_text("Details", exact=True).locator("visible=true").first.click()
        await page.wait_for_timeout(1000)
    await visit("/flows", "sync-customers")
    async with keep("flows-selected", "Ticked the second row of the flows"):
        await page.locator("tbody input[type=checkbox]").nth(1).click()
    await visit("/deployments", "nightly")
    async with keep("row-menu", "Opened the menu of the nightly deployment"):
        await page.locator("tr", has_text="nightly").get_by_role("button").last.click()
    async with keep("delete-dialog", "Chose Delete in the menu of the nightly deployment"):
        await button("Delete").click()
    async with keep("deleted", "Confirmed deleting the nightly deployment"):
        await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    async with keep("deployment", "Clicked the hourly deployment"):
        await link("hourly").click()
        await page.get_by_text("Parameters", exact=True).locator("visible=true").first.wait_for()
        await page.wait_for_timeout(1000)
    async with keep("schedule-dialog", "Clicked the button that adds a schedule to the deployment"):
        await button("Schedule").click()
    async with keep("work-pools", "Opened Work Pools"):
        await visit("/work-pools", "docker-pool")
    async with keep("automation-wizard", "Opened the form that creates an automation"):
        await visit("/automations/create", "Trigger Template")
    await visit("/variables", "batch_size")
    await page.locator(".page-heading button").first.click()
    async with keep("variable-error", "Clicked Create in the new variable dialog with an empty Name"):
        await button("Create").click()
    await page.get_by_role("dialog").get_by_role("textbox").first.fill("timezone")
    await page.get_by_role("dialog").get_by_role("textbox").nth(1).fill('"UTC"')
    async with keep("variable-created", "Created a variable called timezone"):
        await button("Create").click()
        await page.get_by_role("dialog").wait_for(state="hidden")
    await visit("/blocks/catalog", "Discord Webhook")
    async with keep("block-search", "Typed webhook into the search of the block catalog"):
        await page.get_by_placeholder("Search blocks").fill("webhook")
    async with keep("concurrency-empty", "Opened Concurrency"):
        await visit("/concurrency-limits", "Add a concurrency limit")
