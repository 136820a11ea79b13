async def tour(page, keep):
    async def go(name):
        await page.locator("aside").get_by_role("link", name=name).first.click()
        await page.wait_for_timeout(900)

    async with keep("income", "Opened the Income Statement"):
        await page.goto("/")
        await page.wait_for_timeout(1500)
    async with keep("balance-sheet", "Clicked Balance Sheet"):
        await go("Balance Sheet")
    async with keep("account", "Clicked the Checking account"):
        await page.get_by_role("link", name="Checking").last.click()
        await page.wait_for_timeout(900)
    async with keep("journal", "Clicked Journal"):
        await go("Journal")
    async with keep("account-suggestions", "Typed Food into the Account filter"):
        await page.get_by_placeholder("Account").first.press_sequentially("Food")
    async with keep("filtered", "Filtered the journal by the account Expenses:Food"):
        await page.get_by_placeholder("Account").first.fill("Expenses:Food")
        await page.keyboard.press("Enter")
    async with keep("filter-error", "Entered someday as the Time filter"):
        await page.get_by_placeholder("Time").fill("someday")
        await page.keyboard.press("Enter")
    await page.goto("/household/journal/")
    async with keep("add-dialog", "Clicked the plus that adds a journal entry"):
        await page.get_by_title("Add Journal Entry").click()
    form = page.locator(".overlay form, dialog form")
    async with keep("add-filled", "Filled in the payee, narration and postings of a new transaction"):
        await form.get_by_placeholder("Payee").fill("Corner Cafe")
        await form.get_by_placeholder("Narration").fill("Breakfast")
        await form.get_by_placeholder("Account").first.fill("Expenses:Food:Restaurants")
        await form.get_by_placeholder("Amount").first.fill("12.50 EUR")
        await form.get_by_placeholder("Account").nth(1).fill("Assets:Checking")
        await form.get_by_placeholder("Narration").click()
    async with keep("added", "Clicked Save on the new transaction"):
        await form.get_by_role("button", name="Save").click()
    await go("Query")
    await page.locator(".cm-content").first.click()
    await page.keyboard.insert_text("SELECT account, sum(position) GROUP BY account")
    async with keep("query", "Submitted a query for the total of each account"):
        await page.get_by_role("button", name="Submit").click()
        await page.wait_for_timeout(1200)
    async with keep("events", "Clicked Events"):
        await go("Events")
    async with keep("statistics", "Clicked Statistics"):
        await go("Statistics")
    async with keep("export", "Clicked the download arrow beside Import"):
        await page.locator("aside a[href='#export']").click()
