async def tour(page, keep):
    async def visit(name):
        await page.goto(f"/production/{name}.html")

    async with keep("login", "Opened the login page"):
        await visit("login")
        await page.wait_for_timeout(800)
    await visit("index")
    async with keep("user-menu", "Clicked John Doe in the top bar of the dashboard"):
        await page.locator(".user-profile").click()
    await visit("form")
    async with keep("form-filled", "Filled in First Name and Last Name on the general form"):
        await page.fill("#first-name", "Marta")
        await page.fill("#last-name", "Novak")
    async with keep("form-errors", "Clicked Validate form with the registration form empty"):
        await page.get_by_text("Validate form").click()
    await visit("form_validation")
    await page.fill("#name", "Marta Novak")
    await page.fill("#email", "marta-at-example")
    async with keep("validation", "Clicked Submit with a wrong email and most fields empty"):
        await page.click("#send")
    await visit("form_wizards")
    async with keep("wizard", "Clicked Next in the first step of the form wizard"):
        await page.locator("#wizard .buttonNext").click()
    await visit("tables")
    async with keep("table-selected", "Ticked the second invoice in the table with bulk actions"):
        await page.locator(".bulk_action tbody .iCheck-helper").nth(1).click()
    await visit("tables_dynamic")
    async with keep("table-search", "Typed London into the search box of the first table"):
        await page.locator("#datatable_filter input").fill("London")
    async with keep("projects", "Opened Additional Pages > Projects"):
        await visit("projects")
    async with keep("contacts", "Opened Additional Pages > Contacts"):
        await visit("contacts")
    async with keep("product", "Opened Additional Pages > E-commerce"):
        await visit("e_commerce")
    await visit("inbox")
    async with keep("compose", "Clicked Compose in the inbox"):
        await page.click("#compose")
    await visit("general_elements")
    async with keep("toast", "Clicked the Success button among the notifications"):
        await page.locator("button[onclick*='Regular Success']").first.click()
    await visit("calendar")
    async with keep("calendar-dialog", "Clicked an event in the calendar"):
        await page.locator(".fc-event").first.click()
    async with keep("pricing", "Opened Extras > Pricing Tables"):
        await visit("pricing_tables")
