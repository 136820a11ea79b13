async def tour(page, keep):
    async def drawn():
        await page.wait_for_timeout(300)
        await page.wait_for_function("window.jQuery && jQuery.active === 0")

    async def visit(route):
        await page.goto(f"/index.php?route={route}")
        await drawn()

    async def tab(name):
        await page.locator("#topmenu a", has_text=name).first.click()
        await drawn()

    await page.goto("/")
    await page.fill("#input_username", "librarian")
    await page.fill("#input_password", "wrong")
    async with keep("login-failed", "Clicked Log in with a wrong password"):
        await page.click("#input_go")
    await page.fill("#input_username", "librarian")
    await page.fill("#input_password", "Shelves-2024")
    async with keep("home", "Logged in as librarian"):
        await page.click("#input_go")
        await page.locator("#topmenu").wait_for()
    async with keep("databases", "Clicked the Databases tab"):
        await tab("Databases")
    async with keep("tables", "Opened the database library"):
        await visit("/database/structure&db=library")
    async with keep("confirm-drop", "Clicked Drop in the row of the table fines"):
        await page.locator("tr", has_text="fines").locator("a.drop_table_anchor").click()
    async with keep("rows", "Opened the table books"):
        await visit("/sql&db=library&table=books&pos=0")
    await page.locator("td", has_text="Kidnapped").last.dblclick()
    await page.locator(".cEdit .edit_box:visible").fill("Treasure Island")
    async with keep("cell-edited", "Changed the title Kidnapped to Treasure Island in its cell and pressed Enter"):
        await page.keyboard.press("Enter")
        await drawn()
    async with keep("structure", "Clicked the Structure tab"):
        await tab("Structure")
    await tab("Insert")
    await page.fill("#field_2_3", "Jane Eyre")
    await page.fill("#field_3_3", "Charlotte Bronte")
    async with keep("insert", "Typed a title, an author and a year in the Insert form"):
        await page.fill("#field_4_3", "1847")
    async with keep("inserted", "Clicked Go on the Insert form"):
        await page.locator("#insertForm input[value=Go]").first.click()
        await page.get_by_text("1 row inserted").wait_for()
    async with keep("search", "Clicked the Search tab"):
        await tab("Search")
    await tab("SQL")
    await page.locator("#sqlqueryform .CodeMirror").click()
    await page.keyboard.press("Control+a")
    await page.keyboard.insert_text("SELECT isbn FROM books;")
    async with keep("query-error", "Clicked Go on a query for the column isbn, which does not exist"):
        await page.click("#button_submit_query")
        await page.get_by_text("Unknown column").wait_for()
    async with keep("operations", "Opened the Operations tab of the table books"):
        await visit("/table/operations&db=library&table=books")
    async with keep("accounts", "Opened User accounts"):
        await visit("/server/privileges")
    async with keep("add-account", "Clicked Add user account"):
        await page.click("#add_user_anchor")
        await drawn()
