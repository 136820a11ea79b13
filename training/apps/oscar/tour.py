async def fill(page, **values):
    for name, value in values.items():
        await page.locator(f"#id_{name}").fill(value)


async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name).first

    def link(name):
        return page.get_by_role("link", name=name).first

    async with keep("catalogue", "Opened the shop's list of all products"):
        await page.goto("/catalogue/")
    await page.locator("input[name=q]").first.fill("steel")
    async with keep("search", "Searched the shop for steel"):
        await page.keyboard.press("Enter")
        await page.wait_for_url("**/search**")
    await page.goto("/accounts/login/")
    await page.fill("#id_login-username", "nora@example.com")
    await page.fill("#id_login-password", "wrong-password")
    async with keep("login-failed", "Clicked Log In with a wrong password"):
        await button("Log In").click()
    await page.fill("#id_login-password", "harbour-goods")
    await button("Log In").click()
    await page.goto("/catalogue/")
    async with keep("product", "Clicked Canvas Backpack in the catalogue"):
        await link("Canvas Backpack").click()
    async with keep("added", "Clicked Add to basket on Canvas Backpack"):
        await button("Add to basket").click()
    for title in ("Ceramic Teapot", "Merino Scarf", "Rain Jacket"):
        await page.goto("/catalogue/")
        await page.locator(".product_pod", has_text=title).get_by_role("button").click()
        await page.wait_for_load_state()
    async with keep("basket", "Opened the basket"):
        await page.goto("/basket/")
    await page.fill("#id_form-1-quantity", "3")
    async with keep("basket-updated", "Changed the quantity of Ceramic Teapot to 3 and clicked Update"):
        await page.get_by_role("button", name="Update").nth(1).click()
        await page.locator("#messages .alert").first.wait_for()
    async with keep("shipping-address", "Clicked Proceed to checkout"):
        await link("Proceed to checkout").click()
    await fill(
        page,
        first_name="Nora",
        last_name="Quinn",
        line1="14 Mill Lane",
        line4="Leeds",
        postcode="123",
        phone_number="55",
    )
    await page.select_option("#id_country", "GB")
    async with keep("address-errors", "Clicked Continue with a wrong postcode and phone number in the address"):
        await button("Continue").click()
    await fill(page, postcode="LS1 4AP", phone_number="")
    await button("Continue").click()
    await page.wait_for_url("**/payment-details/")
    async with keep("order-preview", "Clicked Continue on the payment step"):
        await page.click("#view_preview")
    async with keep("order-placed", "Clicked Place order"):
        await page.click("#place-order")
    await page.goto("/accounts/profile/edit/")
    await fill(page, last_name="Quinn-Hale")
    async with keep("profile-saved", "Changed the last name in the profile and clicked Save"):
        await button("Save").click()
    await page.goto("/dashboard/")
    async with keep("dashboard-menu", "Opened the Catalogue menu on the dashboard"):
        await page.locator(".dropdown-toggle", has_text="Catalogue").click()
    await page.goto("/dashboard/catalogue/")
    async with keep("product-actions", "Clicked Actions in the second row of the dashboard's products"):
        await page.locator("tbody .dropdown-toggle").nth(1).click()
    async with keep("product-delete", "Chose Delete in a product's Actions menu"):
        await page.locator(".dropdown-menu.show").get_by_text("Delete").click()
    await page.goto("/dashboard/catalogue/products/4/")
    async with keep("product-stock", "Clicked Stock and pricing while editing Merino Scarf"):
        await page.locator("a[href='#product_stock']").click()
    async with keep("orders", "Opened the dashboard's orders"):
        await page.goto("/dashboard/orders/")
    async with keep("order-search", "Clicked Advanced Search above the orders"):
        await page.locator("[data-target='#SearchModal']").click()
    async with keep("order-detail", "Opened order 100003 in the dashboard"):
        await page.goto("/dashboard/orders/100003/")
    await page.goto("/dashboard/users/")
    async with keep("customers", "Ticked the third row of the customers"):
        await page.locator("tbody input[type=checkbox]").nth(2).check()
