async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name).first

    await page.goto("/admin/login/")
    await page.fill("#id_username", "admin")
    await page.fill("#id_password", "wrong-password")
    async with keep("login-failed", "Clicked Sign in with a wrong password"):
        await button("Sign in").click()
    await page.fill("#id_password", "corner-bakery")
    async with keep("home", "Signed in as admin"):
        await button("Sign in").click()
    async with keep("pages", "Opened the pages under Home"):
        await page.goto("/admin/pages/3/")
    async with keep("row-menu", "Opened the More options menu of Wedding cakes"):
        await page.locator("tr", has_text="Wedding cakes").locator("[data-w-dropdown-target=toggle]").click()
    async with keep("delete-confirm", "Chose Delete in the menu of Wedding cakes"):
        await page.locator("a[href*='/delete/']:visible").first.click()
    async with keep("deleted", "Clicked Yes, delete it for Wedding cakes"):
        await button("Yes, delete it").click()
    await page.goto("/admin/pages/add/home/articlepage/3/")
    await page.locator("#id_title").press_sequentially("Autumn pies", delay=50)
    await page.keyboard.press("Tab")
    await page.wait_for_function("document.querySelector('#id_slug').value")
    async with keep("page-errors", "Clicked Save draft on a new article with an empty Intro"):
        await button("Save draft").click()
    await page.fill("#id_intro", "Apple, plum and pumpkin")
    await page.check("#id_featured")
    async with keep("page-saved", "Filled in Intro, ticked Featured and clicked Save draft"):
        await button("Save draft").click()
    await page.get_by_role("tab", name="Promote").click()
    async with keep("promote-status", "Opened the Promote tab and the Status side panel"):
        await page.locator("[data-side-panel-toggle=status]").first.click()
    await page.locator("[data-side-panel-toggle=status]").first.click()
    async with keep("search", "Searched the pages for bread"):
        await page.goto("/admin/pages/search/?q=bread")
    await page.goto("/admin/images/")
    async with keep("images", "Opened the Settings menu in the sidebar on the Images page"):
        await button("Settings").click()
    await page.goto("/admin/users/")
    async with keep("users-selected", "Ticked two rows in the list of users"):
        await page.locator("tbody input[type=checkbox]").nth(1).check()
        await page.locator("tbody input[type=checkbox]").nth(3).check()
    await page.goto("/admin/users/new/")
    async with keep("user-form", "Filled in the username, email and first name of a new user"):
        await page.fill("#id_username", "ingrid")
        await page.fill("#id_email", "ingrid@example.com")
        await page.fill("#id_first_name", "Ingrid")
    async with keep("group", "Opened the Editors group for editing"):
        await page.goto("/admin/groups/edit/2/")
    await page.goto("/admin/redirects/add/")
    await page.fill("#id_old_path", "/sourdough")
    async with keep("page-chooser", "Clicked Choose a page on the Add redirect form"):
        await button("Choose a page").click()
        await page.locator(".modal a.choose-page").first.wait_for()
    await page.goto("/admin/account/")
    async with keep("notifications", "Clicked the Notifications tab of the account"):
        await page.get_by_role("tab", name="Notifications").click()
