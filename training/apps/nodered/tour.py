async def tour(page, keep):
    async def edit(node):
        await page.locator(f"g#{node}").dblclick()
        await page.locator("#node-input-name").wait_for()
        await page.wait_for_timeout(500)

    async def close(selector):
        await page.click(selector)
        await page.wait_for_timeout(600)

    async def menu(item):
        await page.click("#red-ui-header-button-sidemenu")
        await page.click(f"#menu-item-{item}")

    await page.goto("/")
    await page.fill("#node-dialog-login-username", "admin")
    await page.fill("#node-dialog-login-password", "wrong-password")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await page.click("#node-dialog-login-submit")
        await page.locator("#node-dialog-login-failed").wait_for()
    await page.fill("#node-dialog-login-password", "green-house")
    async with keep("editor", "Logged in as admin"):
        await page.click("#node-dialog-login-submit")
        await page.locator("g#read").wait_for(timeout=40_000)
        await page.wait_for_timeout(1500)
    await page.click("#red-ui-tab-debug-link-button")
    async with keep("injected", "Opened the debug sidebar and clicked the button of the Read sensor node"):
        await page.locator("g#read .red-ui-flow-node-button-button").click(position={"x": 5, "y": 8})
    async with keep("main-menu", "Clicked the menu icon at the top right"):
        await page.click("#red-ui-header-button-sidemenu")
    async with keep("settings", "Chose Settings in the main menu"):
        await page.click("#menu-item-user-settings")
    await close("#node-dialog-ok")
    async with keep("edit-inject", "Double-clicked the Read sensor node"):
        await edit("read")
    async with keep("type-menu", "Opened the type drop-down of msg.payload in the inject node"):
        await page.locator(".red-ui-tray .red-ui-typedInput-type-select:visible").nth(1).click()
    await page.locator(".red-ui-typedInput-options:visible a[value=num]").click()
    await close("#node-dialog-cancel")
    async with keep("edit-switch", "Double-clicked the Too warm? node and added a rule"):
        await edit("check")
        await page.locator(".red-ui-tray .red-ui-editableList-addButton:visible").click()
    await close("#node-dialog-cancel")
    await edit("wait")
    async with keep("invalid-delay", "Typed soon as the delay of the Wait a while node"):
        await page.fill("#node-input-timeout", "soon")
        await page.keyboard.press("Tab")
    await close("#node-dialog-ok")
    async with keep("deploy-warning", "Clicked Deploy while a node is not properly configured"):
        await page.click("#red-ui-header-button-deploy")
    async with keep("deployed", "Clicked Confirm deploy"):
        await page.get_by_role("button", name="Confirm deploy").click()
        await page.get_by_text("Successfully deployed").wait_for()
    await page.locator("#red-ui-palette-search input").press_sequentially("http")
    async with keep("deploy-menu", "Filtered the palette by http and clicked the arrow beside Deploy"):
        await page.click("#red-ui-header-button-deploy-options")
    await page.click("#red-ui-header-button-deploy-options")
    async with keep("export", "Chose Export in the main menu"):
        await menu("export")
    await close("#red-ui-clipboard-dialog-cancel")
    await menu("import")
    async with keep("import-error", "Typed text that is not JSON into the Import nodes dialog"):
        await page.locator("#red-ui-clipboard-dialog-import-text").press_sequentially("[{broken")
        await page.wait_for_timeout(600)
    await page.keyboard.press("Escape")
    await menu("search")
    async with keep("search", "Typed vent into Search flows"):
        await page.locator("#red-ui-search input").press_sequentially("vent")
    await page.keyboard.press("Escape")
    async with keep("edit-flow", "Double-clicked the Orders tab"):
        await page.locator("#red-ui-tab-orders").dblclick()
        await page.wait_for_timeout(1000)
