SHOP = "/?username=clerk&db=shop"


async def tour(page, keep):
    async def press(label):
        await page.locator(f"input[type=submit][value='{label}']").first.click()

    await page.goto("/")
    await page.fill("#username", "clerk")
    await page.fill("[name='auth[password]']", "wrong")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await press("Login")
    await page.fill("[name='auth[password]']", "Shop-2024")
    await page.fill("[name='auth[db]']", "shop")
    async with keep("tables", "Logged in to the database shop"):
        await press("Login")
    async with keep("structure", "Clicked the table customers"):
        await page.click("#Table-customers")
    async with keep("rows", "Clicked Select data"):
        await page.get_by_role("link", name="Select data").click()
    await page.get_by_role("link", name="Search", exact=True).click()
    await page.select_option("[name='where[0][col]']", "city")
    await page.fill("[name='where[0][val]']", "Berlin")
    async with keep("filtered", "Searched the customers for city = Berlin"):
        await press("Select")
    async with keep("new-item", "Clicked New item"):
        await page.get_by_role("link", name="New item").click()
    await page.fill("[name='fields[name]']", "Hugo Silva")
    await page.fill("[name='fields[email]']", "ben@example.org")
    await page.fill("[name='fields[city]']", "Porto")
    await page.get_by_label("plus").check()
    async with keep("duplicate", "Clicked Save with an email address that another customer has"):
        await press("Save")
    await page.fill("[name='fields[email]']", "hugo@example.org")
    async with keep("inserted", "Corrected the email address and clicked Save"):
        await press("Save")
    async with keep("alter-table", "Opened Alter table for products"):
        await page.goto(f"{SHOP}&create=products")
    await page.goto(f"{SHOP}&sql=SELECT status, COUNT(*) AS orders, SUM(total) AS revenue FROM orders GROUP BY status")
    async with keep("query-result", "Clicked Execute on a query that sums the orders by status"):
        await press("Execute")
    async with keep("export", "Clicked Export"):
        await page.click("#dump")
    async with keep("empty-table", "Clicked select beside the table coupons"):
        await page.click("#tables a[href$='select=coupons']")
    await page.goto(f"{SHOP}&select=products")
    await page.locator("[name='check[]']").nth(1).check()
    async with keep("rows-ticked", "Ticked the rows Oak shelf and Tea pot"):
        await page.locator("[name='check[]']").nth(3).check()
