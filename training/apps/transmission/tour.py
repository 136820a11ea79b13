async def without_port_test(route):
    """The preferences ask the daemon to have its port tested by another host, so this answers in its place."""
    if "port-test" in (route.request.post_data or ""):
        await route.fulfill(json={"result": "success", "arguments": {"port-is-open": False}})
    else:
        await route.continue_()


async def tour(page, keep):
    def row(name):
        return page.locator("li.torrent .torrent_name", has_text=name)

    async def home():
        await page.goto("/transmission/web/")
        await row("Lecture notes").wait_for()

    await page.route("**/rpc", without_port_test)
    greeting = await page.request.post("/transmission/rpc")
    headers = {"X-Transmission-Session-Id": greeting.headers["x-transmission-session-id"]}
    for method, arguments in [("torrent-verify", {}), ("torrent-stop", {"ids": [2, 5]})]:
        await page.request.post("/transmission/rpc", headers=headers, data={"method": method, "arguments": arguments})
        await page.wait_for_timeout(4000)
    async with keep("torrents", "Opened the list of torrents"):
        await home()
    async with keep("row-menu", "Right-clicked the torrent Field recordings"):
        await row("Field recordings").click(button="right")
    async with keep("rename", "Chose Rename in the menu of Field recordings"):
        await page.locator("#torrent_context_menu [data-command=rename]").click()
    await page.click("#rename_cancel_button")
    await row("Telescope images").click()
    async with keep("inspector", "Selected Telescope images and clicked the inspector's button"):
        await page.click("#toolbar-inspector")
    async with keep("files", "Clicked the Files tab of the inspector"):
        await page.click("#inspector-tab-files")
    await page.click("#toolbar-inspector")
    async with keep("confirm-remove", "Clicked Remove in the toolbar with Telescope images selected"):
        await page.click("#toolbar-remove")
    await page.click("#dialog_cancel_button")
    async with keep("add", "Clicked Open Torrent in the toolbar"):
        await page.click("#toolbar-open")
    await page.click("#upload_cancel_button")
    async with keep("filtered", "Typed re in the Filter box"):
        await page.locator("#torrent_search").press_sequentially("re")
    await home()
    async with keep("settings-menu", "Clicked the cog at the bottom left"):
        await page.click("#settings_menu")
    async with keep("statistics", "Chose Statistics in the cog's menu"):
        await page.click("#statistics")
    await home()
    async with keep("preferences", "Clicked the spanner at the bottom left"):
        await page.click("#prefs-button")
    async with keep("speed", "Clicked the Speed tab of the preferences"):
        await page.click("#prefs-tab-speed a")
