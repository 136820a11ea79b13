async def tour(page, keep):
    async def click(selector, text):
        await page.locator(selector, has_text=text).locator("visible=true").first.click()
        await page.wait_for_timeout(500)

    async def home():
        await page.goto("/")
        await page.get_by_text("Up to Date").first.wait_for()

    async with keep("home", "Opened the home page for the first time"):
        await home()
    await click(".panel button", "OK")
    async with keep("folder", "Dismissed the notice and clicked the folder Photos"):
        await click("button.panel-heading", "Photos")
    async with keep("paused", "Clicked Pause on the folder Photos"):
        await click(".panel-footer button", "Pause")
    await click("button.panel-heading", "Photos")
    async with keep("edit-folder", "Clicked Edit on the folder Photos"):
        await click(".panel-footer button", "Edit")
    async with keep("sharing", "Clicked the Sharing tab in Edit Folder"):
        await click("#editFolder .nav-tabs a", "Sharing")
    async with keep("folder-advanced", "Clicked the Advanced tab in Edit Folder"):
        await click("#editFolder .nav-tabs a", "Advanced")
    async with keep("remove-folder", "Clicked Remove in Edit Folder"):
        await click("#editFolder .modal-footer button", "Remove")
    await home()
    await click("button", "Add Folder")
    await page.fill("#folderLabel", "Holiday music")
    async with keep("folder-id-taken", "Typed music, which another folder has, as the Folder ID in Add Folder"):
        await page.fill("#folderID", "music")
    await home()
    async with keep("device", "Clicked the remote device Laptop"):
        await click("button.panel-heading", "Laptop")
    await click("button", "Add Remote Device")
    async with keep("device-id-invalid", "Typed ABC-123 as the Device ID in Add Device"):
        await page.fill("input#deviceID", "ABC-123")
    await home()
    async with keep("actions-menu", "Clicked Actions in the top bar"):
        await click("a.dropdown-toggle", "Actions")
    async with keep("settings", "Chose Settings in the Actions menu"):
        await click(".dropdown-menu a", "Settings")
    await click("#settings .nav-tabs a", "Connections")
    async with keep("connections", "Typed -5 as the Incoming Rate Limit on the Connections tab"):
        await page.fill("#MaxRecvKbps", "-5")
    async with keep("discard-changes", "Clicked Close in Settings with unsaved changes"):
        await click("#settings .modal-footer button", "Close")
