async def tour(page, keep):
    def file(name):
        return page.locator(".jp-DirListing-item", has_text=name)

    def item(name):
        return page.locator(".lm-Menu-itemLabel").get_by_text(name, exact=True).last

    async def menu(name):
        await page.locator(".lm-MenuBar-itemLabel").get_by_text(name, exact=True).click()

    await page.goto("/login")
    await page.fill("#password_input", "wrong-token")
    async with keep("login-failed", "Clicked Log in with a wrong token"):
        await page.click("#login_submit")
    await page.fill("#password_input", "sales-notes")
    async with keep("launcher", "Logged in"):
        await page.click("#login_submit")
        await file("todo.txt").wait_for(timeout=60_000)
        await page.locator("#jupyterlab-splash").wait_for(state="detached")
    async with keep("file-menu", "Opened File > New"):
        await menu("File")
        await item("New").click()
    await page.mouse.click(900, 12)
    async with keep("context-menu", "Right-clicked todo.txt in the file browser"):
        await file("todo.txt").click(button="right")
    async with keep("delete-dialog", "Chose Delete in the menu of todo.txt"):
        await item("Delete").click()
    await page.locator(".jp-Dialog .jp-mod-reject").click()
    await file("todo.txt").click(button="right")
    await item("Rename").click()
    await page.locator(".jp-DirListing-editor").fill("to:do.txt")
    async with keep("rename-error", "Renamed todo.txt to to:do.txt"):
        await page.keyboard.press("Enter")
    await page.locator(".jp-Dialog-button").last.click()
    async with keep("notebook", "Double-clicked sales.ipynb"):
        await file("sales.ipynb").dblclick()
        await page.get_by_text("| Idle").wait_for(timeout=60_000)
    await menu("Run")
    async with keep("notebook-run", "Chose Run > Run All Cells"):
        await item("Run All Cells").click()
        await page.get_by_text("3580").wait_for()
    await menu("Kernel")
    async with keep("select-kernel", "Chose Kernel > Change Kernel"):
        await item("Change Kernel…").click()
    await page.locator(".jp-Dialog .jp-mod-reject").click()
    await file("notes.md").dblclick()
    await page.locator(".jp-FileEditor .cm-content").click()
    await page.keyboard.type("- Call the West office")
    await page.keyboard.press("Control+f")
    async with keep("find", "Pressed Ctrl+F in notes.md and typed sales"):
        await page.get_by_placeholder("Find").fill("sales")
    async with keep("unsaved", "Closed the tab of notes.md with unsaved changes"):
        await page.locator(".lm-TabBar-tab", has_text="notes.md").locator(".lm-TabBar-tabCloseIcon").click()
    await page.get_by_role("button", name="Discard").click()
    async with keep("running", "Opened the Running Terminals and Kernels panel"):
        await page.locator("[data-id=jp-running-sessions]").click()
    await page.keyboard.press("Control+Shift+c")
    async with keep("commands", "Typed theme into the command palette"):
        await page.locator(".lm-CommandPalette-input").fill("theme")
    await page.keyboard.press("Escape")
    await menu("Settings")
    await item("Settings Editor").click()
    async with keep("settings", "Clicked File Browser in the Settings Editor"):
        await page.locator(".jp-PluginList-entry").get_by_text("File Browser", exact=True).click(timeout=40_000)
        await page.wait_for_timeout(1000)
