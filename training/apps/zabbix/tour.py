async def tour(page, keep):
    async def visit(action):
        await page.goto(f"/zabbix.php?action={action}", wait_until="networkidle")

    dialog = page.locator(".overlay-dialogue.modal")
    # The hosts and their problems take some seconds to arrive.
    await page.wait_for_timeout(18_000)
    await page.goto("/")
    await page.fill("#name", "Admin")
    await page.fill("#password", "wrong")
    async with keep("login-failed", "Clicked Sign in with a wrong password"):
        await page.click("#enter")
    await page.fill("#name", "Admin")
    await page.fill("#password", "zabbix")
    await page.click("#enter")
    await page.locator(".menu-main").wait_for()
    async with keep("problems", "Opened Monitoring > Problems"):
        await visit("problem.view")
    row = page.locator(".list-table tr", has_text="backup")
    async with keep("host-menu", "Clicked the host backup in the list of problems"):
        await row.get_by_text("backup", exact=True).click()
    await page.keyboard.press("Escape")
    async with keep("update-problem", "Clicked No in the Ack column of the problem on backup"):
        await row.get_by_text("No", exact=True).click()
        await dialog.locator("#message").wait_for()
    await dialog.locator("#message").fill("Old archives are being removed.")
    await dialog.locator("#acknowledge_problem").check()
    async with keep("acknowledged", "Typed a message, ticked Acknowledge and clicked Update"):
        await dialog.get_by_role("button", name="Update").click()
        await page.locator(".msg-good").wait_for()
    async with keep("hosts", "Opened Configuration > Hosts"):
        await visit("host.list")
    async with keep("new-host", "Clicked Create host"):
        await page.get_by_role("button", name="Create host").click()
        await dialog.locator("#host").wait_for()
    await dialog.locator("#host").fill("cache-01")
    add = dialog.locator(".overlay-dialogue-footer").get_by_role("button", name="Add")
    async with keep("groups-missing", "Clicked Add on the new host cache-01 with no group"):
        await add.click()
        await dialog.locator(".msg-bad").wait_for()
    async with keep("group-suggestions", "Typed Prod in the Groups field"):
        await dialog.locator("#groups__ms").press_sequentially("Prod")
        await page.locator(".multiselect-suggest li").first.wait_for()
    await page.locator(".multiselect-suggest li", has_text="Production").click()
    async with keep("host-added", "Chose the group Production and clicked Add"):
        await add.click()
        await page.get_by_text("Host added").wait_for()
    async with keep("latest-data", "Opened Latest data filtered by the name Disk use"):
        await visit("latest.view&name=Disk use&filter_set=1")
    async with keep("user-groups", "Opened Administration > User groups"):
        await visit("usergroup.list")
    await visit("gui.edit")
    async with keep("settings-saved", "Clicked Update in the GUI settings"):
        await page.click("#update")
        await page.locator(".msg-good").wait_for()
    async with keep("maintenance", "Opened the form for a new maintenance period"):
        await page.goto("/maintenance.php?form=create")
    async with keep("calendar", "Clicked the calendar beside Active since"):
        await page.click("#active_since_calendar")
