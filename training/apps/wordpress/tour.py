async def tour(page, keep):
    await page.goto("/wp-login.php")
    await page.wait_for_timeout(500)
    await page.fill("#user_login", "nadia")
    await page.fill("#user_pass", "wrong")
    async with keep("login-failed", "Clicked Log In with a wrong password"):
        await page.click("#wp-submit")
    await page.fill("#user_pass", "Kitchen-2024")
    async with keep("dashboard", "Logged in as nadia"):
        await page.click("#wp-submit")
        await page.locator("#dashboard-widgets").wait_for()
    await page.goto("/wp-admin/edit.php")
    row = page.locator("#the-list tr", has_text="Five winter soups").first
    async with keep("posts", "Pointed at the row Five winter soups in the list of posts"):
        await row.hover()
    async with keep("quick-edit", "Clicked Quick Edit on Five winter soups"):
        await row.locator(".editinline").click()
    await page.goto("/wp-admin/edit.php")
    row = page.locator("#the-list tr", has_text="Hello world!")
    await row.hover()
    async with keep("trashed", "Clicked Trash on the post Hello world!"):
        await row.locator(".submitdelete").click()
    await page.fill("#post-search-input", "lasagne")
    async with keep("nothing-found", "Searched the posts for lasagne"):
        await page.click("#search-submit")
    await page.goto("/wp-admin/edit.php")
    await page.locator("a.row-title", has_text="Rye bread").click()
    await page.locator(".components-guide").wait_for()
    async with keep("editor", "Opened the draft Rye bread with seeds and closed the welcome guide"):
        await page.locator(".components-modal__header button").click()
    async with keep("editor-options", "Clicked the three dots at the top right of the editor"):
        await page.locator(".edit-post-header").get_by_role("button", name="Options").click()
    await page.goto("/wp-admin/edit-tags.php?taxonomy=category")
    await page.fill("#tag-name", "Salads")
    async with keep("category-added", "Clicked Add New Category with the name Salads"):
        await page.click("#submit")
        await page.locator("a.row-title", has_text="Salads").wait_for()
    await page.goto("/wp-admin/edit-comments.php")
    async with keep("comments", "Pointed at Joan's comment in the list of comments"):
        await page.locator("#the-comment-list tr", has_text="Joan").hover()
    async with keep("users", "Opened Users"):
        await page.goto("/wp-admin/users.php")
    await page.goto("/wp-admin/user-new.php")
    await page.fill("#user_login", "oscar")
    await page.fill("#email", "oscar.b@example.org")
    await page.fill("#first_name", "Oscar")
    async with keep("username-taken", "Clicked Add New User with the username oscar, which is already registered"):
        await page.click("#createusersub")
    await page.goto("/wp-admin/options-general.php")
    await page.fill("#blogdescription", "Recipes for long afternoons")
    async with keep("settings-saved", "Changed the Tagline and clicked Save Changes"):
        await page.click("#submit")
    async with keep("discussion", "Opened Settings > Discussion"):
        await page.goto("/wp-admin/options-discussion.php")
    async with keep("post", "Opened the post Sourdough for beginners on the site"):
        await page.goto("/?name=sourdough-for-beginners")
