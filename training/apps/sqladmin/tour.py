async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name, exact=True).first

    await page.goto("/admin/login")
    await page.fill("[name=username]", "reception")
    await page.fill("[name=password]", "wrong-password")
    async with keep("login-failed", "Clicked Login with a wrong password"):
        await button("Login").click()
    await page.fill("[name=username]", "reception")
    await page.fill("[name=password]", "paw-prints")
    await button("Login").click()
    async with keep("pets", "Clicked Pets"):
        await page.get_by_role("link", name="Pets").click()
    await page.locator("tbody input[type=checkbox]").nth(1).check()
    async with keep("actions", "Ticked Miso and opened Actions"):
        await page.get_by_text("Actions", exact=True).click()
    await page.reload()
    async with keep("delete-dialog", "Clicked the bin in the row of Bruno"):
        await page.locator("tr", has_text="Bruno").locator("[data-bs-target='#modal-delete']").click()
    async with keep("search", "Searched the pets for br"):
        await page.goto("/admin/pet/list?search=br")
    async with keep("details", "Opened the details of Clover"):
        await page.goto("/admin/pet/details/3")
    async with keep("new-pet", "Opened the form for a new pet"):
        await page.goto("/admin/pet/create")
    await page.fill("#name", "Waffles")
    await page.fill("#weight", "-4")
    async with keep("pet-error", "Clicked Save on a new pet with -4 as its Weight"):
        await button("Save").click()
    await page.goto("/admin/pet/edit/2")
    async with keep("date-picker", "Clicked the Born field while editing Miso"):
        await page.click("#born")
    await page.goto("/admin/owner/create")
    async with keep("owner-filled", "Filled in the form for a new owner"):
        await page.fill("#name", "Victor Lang")
        await page.fill("#email", "victor@example.com")
        await page.check("#newsletter")
    async with keep("owners", "Clicked Save on the new owner"):
        await button("Save").click()
    async with keep("export-menu", "Opened Export above the owners"):
        await page.get_by_text("Export", exact=True).click()
