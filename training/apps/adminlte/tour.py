async def tour(page, keep):
    async with keep("login", "Opened the sign-in page and typed an email and a password"):
        await page.goto("/pages/examples/login.html")
        await page.get_by_placeholder("Email").fill("alex@example.com")
        await page.get_by_placeholder("Password").fill("winter-garden")
    async with keep("register", "Clicked Register a new membership"):
        await page.get_by_text("Register a new membership").click()
    async with keep("dashboard", "Opened the dashboard"):
        await page.goto("/index.html")
    async with keep("messages-menu", "Clicked the envelope in the top bar"):
        await page.locator(".messages-menu > a").click()
    await page.goto("/index2.html")
    async with keep("user-menu", "Clicked Alexander Pierce in the top bar of the second dashboard"):
        await page.locator(".user-menu > a").click()
    async with keep("form", "Opened Forms > General Elements"):
        await page.goto("/pages/forms/general.html")
    await page.goto("/pages/forms/advanced.html")
    async with keep("advanced-form", "Opened the Minimal drop-down on Forms > Advanced Elements"):
        await page.locator(".select2-selection").first.click()
    async with keep("simple-tables", "Opened Tables > Simple tables"):
        await page.goto("/pages/tables/simple.html")
    await page.goto("/pages/tables/data.html")
    async with keep("table-search", "Typed Safari into the search box of the data table"):
        await page.locator("#example1_filter input").fill("Safari")
        await page.locator("#example1_info").scroll_into_view_if_needed()
    await page.goto("/pages/mailbox/mailbox.html")
    async with keep("inbox", "Ticked the second message in the inbox"):
        await page.locator(".mailbox-messages .iCheck-helper").nth(1).click()
    await page.goto("/pages/mailbox/compose.html")
    async with keep("compose", "Filled in To and Subject of a new message"):
        await page.get_by_placeholder("To:").fill("maria@example.com")
        await page.get_by_placeholder("Subject:").fill("Budget for March")
    async with keep("invoice", "Opened Examples > Invoice"):
        await page.goto("/pages/examples/invoice.html")
    await page.goto("/pages/examples/profile.html")
    async with keep("profile-settings", "Clicked the Settings tab of the user profile"):
        await page.locator(".nav-tabs a[href='#settings']").click()
    async with keep("alerts", "Opened UI Elements > General"):
        await page.goto("/pages/UI/general.html")
        await page.mouse.wheel(0, 350)
    await page.goto("/pages/UI/modals.html")
    async with keep("modal", "Clicked Launch Warning Modal"):
        await page.get_by_text("Launch Warning Modal").click()
    await page.goto("/pages/widgets.html")
    await page.locator("[data-toggle=control-sidebar]").click()
    async with keep("side-settings", "Opened the side panel on the Widgets page and clicked its gears tab"):
        await page.locator("a[href='#control-sidebar-settings-tab']").click()
