import base64


async def tour(page, keep):
    def button(name):
        return page.get_by_role("button", name=name).first

    async with keep("forbidden", "Opened the new ticket page without logging in"):
        await page.goto("/newticket")
    await page.set_extra_http_headers({"Authorization": "Basic " + base64.b64encode(b"admin:atlas-maps").decode()})
    await page.goto("/login")
    async with keep("active-tickets", "Opened the Active Tickets report"):
        await page.goto("/report/1")
    async with keep("new-ticket", "Clicked New Ticket"):
        await page.get_by_role("link", name="New Ticket").click()
    async with keep("ticket-error", "Clicked Create ticket with an empty Summary"):
        await button("Create ticket").click()
    await page.fill("#field-summary", "Compass points the wrong way")
    await page.fill("#field-description", "It is off by 90 degrees in landscape mode.")
    await page.select_option("#field-component", "Mobile")
    async with keep("ticket-created", "Filled in Summary, Description and Component and clicked Create ticket"):
        await button("Create ticket").click()
    await page.goto("/ticket/2")
    async with keep("modify-ticket", "Typed a comment on ticket #2 and opened Modify Ticket"):
        await page.fill("#comment", "Planned for next week.")
        await page.get_by_role("link", name="Modify Ticket").last.click()
        await button("Submit changes").scroll_into_view_if_needed()
    async with keep("query", "Ran a custom query for defects that are not closed"):
        await page.goto("/query?status=!closed&type=defect&order=priority")
    async with keep("roadmap", "Clicked Roadmap"):
        await page.get_by_role("link", name="Roadmap").first.click()
    async with keep("milestone-delete", "Clicked Delete milestone on Backlog"):
        await page.goto("/milestone/Backlog?action=delete")
    async with keep("timeline", "Opened the Timeline with only tickets and milestones shown"):
        await page.goto("/timeline?ticket=on&milestone=on")
    await page.fill("#proj-search", "route")
    async with keep("search", "Searched for route"):
        await page.keyboard.press("Enter")
        await page.wait_for_url("**/search**")
    await page.goto("/wiki/ReleasePlan?action=edit")
    async with keep("wiki-edit", "Typed the text of a new wiki page called ReleasePlan"):
        await page.fill("#text", "= Release plan =\n * Freeze on Monday\n * Ship on Friday")
    async with keep("wiki-saved", "Clicked Submit changes on the wiki page"):
        await button("Submit changes").click()
    await page.goto("/admin/ticket/components")
    await page.locator("#addcomponent input[name=name]").fill("Billing")
    async with keep("component-added", "Added a component called Billing in Admin"):
        await button("Add").click()
    async with keep("permissions", "Clicked Permissions in Admin"):
        await page.get_by_role("link", name="Permissions").first.click()
    await page.goto("/prefs")
    await page.locator("input[name=name]").fill("Alex Morgan")
    async with keep("preferences-saved", "Entered a full name in Preferences and clicked Save changes"):
        await button("Save changes").click()
