import pytest
T='<table><thead><tr><th>Name</th><th>Status</th><th>Price</th></tr></thead><tbody><tr><td>Ann</td><td>Active</td><td>$10.00</td></tr><tr><td>Bob</td><td>Locked</td><td>$20.00</td></tr><tr><td>Cy</td><td>Active</td><td>$30.00</td></tr></tbody></table>'
F='<form><label>Email <input id=e value="a@b.co"></label><label>Qty <input value="5"></label><label>Country <select><option>Spain<option selected>Guinea<option>Equatorial Guinea</select></label><label><input type=checkbox checked> News</label><label><input type=checkbox> Terms</label><fieldset><legend>Plan</legend><label><input type=radio name=p checked> Free</label><label><input type=radio name=p> Pro</label></fieldset><button disabled>Save</button><button>Cancel</button></form>'
L='<h1>Tasks</h1><ul><li>Buy milk</li><li>Call Ann</li><li>Pay rent</li></ul><p>3 items left</p>'
D='<dl><dt>Total</dt><dd>$45.00</dd><dt>Status</dt><dd>Paid</dd></dl><p>Subtotal: <span>$40.00</span></p><a href="/cart">Cart <span class=badge>2</span></a>'
K='<div class=card><h3>Blue Mug</h3><p>$12</p><p>In stock</p><button>Add</button></div><div class=card><h3>Red Mug</h3><p>$15</p><p>Sold out</p><button disabled>Add</button></div>'
TB='<div role=tablist><button role=tab aria-selected=true>Billing</button><button role=tab aria-selected=false>Team</button></div><nav><a href=/a class=active>Home</a> <a href=/b>Docs</a></nav><details open><summary>Shipping</summary>x</details>'
C=[
(T,'The row for Ann has no Delete button',[("Ann","Zed")]),
(L,"No results message is not displayed",[("Pay rent","No results")]),
(T.replace("Locked","Active"),'All rows have status Active',[("<td>Bob</td><td>Active","<td>Bob</td><td>Not Active")]),
(L+'<a href=/x>Sign up</a>',"Sign in with Google is not shown",[("Pay rent","Sign in with Google")]),
(L,"I am not logged in",[("Pay rent","<a href=/o>Log out</a>")]),
(L,"The page has no errors",[("Pay rent","<p class=error>Bad</p>")]),
(L,"Nothing is selected",[]),
(F,"The form is not submitted",[("<button>Cancel</button>","Submitted")]),
(F,"Email has no error",[("id=e","id=e aria-invalid=true")]),
(F,"There is no error for Email",[('value="a@b.co"></label>','value="a@b.co"></label><p class=error>Bad</p>')]),
(F,"No error is shown under the Email field",[('value="a@b.co"></label>','value="a@b.co"></label><p class=error>Bad</p>')]),
(F.replace('value="a@b.co"></label>','value="a@b.co"></label><p class=error>Bad</p>'),"An error is shown for Email",[("<p class=error>Bad</p>",""),('<p class=error>Bad</p><label>Qty <input value="5"></label>','<br><br><br><label>Qty <input value="5"></label><p class=error>Bad</p>')]),
(F,"Qty is greater than 3",[('value="5"','value="2"'),('value="5"','value=""')]),
(F,"Email and Qty are not empty",[('value="5"','value=""'),("a@b.co","")]),
(F,"Both Save and Cancel buttons are visible",[("Cancel","X"),("Save","X")]),
(F,"Only News is checked",[("<input type=checkbox> Terms","<input type=checkbox checked> Terms")]),
(F,"Pro is not selected",[("name=p checked> Free</label><label><input type=radio name=p>","name=p> Free</label><label><input type=radio name=p checked>")]),
(F,"Spain is not selected",[("<option>Spain<option selected>","<option selected>Spain<option>")]),
(F,"Country is not Spain",[("<option>Spain<option selected>","<option selected>Spain<option>")]),
(F,"Terms is unchecked and News is checked",[("checkbox checked","checkbox")]),
(T,"Only Ann, Bob and Cy are listed",[("</tbody>","<tr><td>Di</td><td>x</td><td>y</td></tr></tbody>")]),
(T,"The table contains only Ann, Bob and Cy",[("</tbody>","<tr><td>Di</td><td>x</td><td>y</td></tr></tbody>")]),
('<ul><li>Ann</li></ul>',"Only Ann is shown",[("</ul>","<li>Bob</li></ul>")]),
('<ul><li>Ann</li></ul>',"The list shows only Ann",[("</ul>","<li>Bob</li></ul>")]),
('<ul><li>Ann</li></ul>',"Ann is listed once",[("</ul>","<li>Ann</li></ul>")]),
('<ul><li>Ann</li></ul>',"Ann is the only item",[("</ul>","<li>Bob</li></ul>")]),
(T,"Bob is Locked and Ann is Active",[("<td>Ann</td><td>Active","<td>Ann</td><td>Locked")]),
(T,"Bob is listed as Locked",[("<td>Bob</td><td>Locked</td><td>$20.00</td></tr><tr><td>Cy</td><td>Active","<td>Bob</td><td>Active</td><td>$20.00</td></tr><tr><td>Cy</td><td>Locked")]),
(T,"I see Bob with status Locked",[("<td>Bob</td><td>Locked</td><td>$20.00</td></tr><tr><td>Cy</td><td>Active","<td>Bob</td><td>Active</td><td>$20.00</td></tr><tr><td>Cy</td><td>Locked")]),
(T,"There is a row with Bob and Locked",[("<td>Bob</td><td>Locked</td><td>$20.00</td></tr><tr><td>Cy</td><td>Active","<td>Bob</td><td>Active</td><td>$20.00</td></tr><tr><td>Cy</td><td>Locked")]),
(T,"Locked appears next to Bob",[("<td>Bob</td><td>Locked</td><td>$20.00</td></tr><tr><td>Cy</td><td>Active","<td>Bob</td><td>Active</td><td>$20.00</td></tr><tr><td>Cy</td><td>Locked")]),
(T,"The second row is Bob",[("<tbody>","<tbody><tr><td>Zed</td><td>x</td><td>y</td></tr>")]),
(T,"The last row has price $30.00",[("</tbody>","<tr><td>Di</td><td>x</td><td>$1.00</td></tr></tbody>")]),
(T,"The table has 3 columns",[("<th>Price</th>","<th>Price</th><th>X</th>")]),
(T,"The table has the columns Name, Status and Price",[("Price","Cost"),("<th>Status</th>","<th>x</th>")]),
(T,"All prices are below 50",[("$20.00","$70.00")]),
(T,"The table is not empty",[(T[T.index("<tbody>"):],"</table>")]),
(T,"The table has more than 2 rows",[("<tr><td>Cy</td><td>Active</td><td>$30.00</td></tr>",'<tr><td colspan=3>End</td></tr>')]),
(T,"Row 2 status is Locked",[("Locked","Active")]),
(L,"Buy milk is in the list",[("<li>Buy milk</li></ul>","") if 0 else ("<ul><li>Buy milk</li>","<p>Buy milk</p><ul>")]),
(L,"Buy milk is first",[("<ul>","<ul><li>Zed</li>")]),
(L,"The counter shows 3",[]),
(L,"The page heading contains Tasks",[("<h1>Tasks</h1>","<h1>Home</h1><p>Tasks</p>")]),
(L,"The title is Tasks",[("<h1>Tasks</h1>","<h1>Home</h1><p>Tasks</p>")]),
('<div role=alert class=success>Saved</div>',"The success message says Saved",[("success","error"),("Saved","Not Saved")]),
('<div role=alert class=success>Item saved</div>',"A confirmation is shown",[("success>Item saved","error>Failed")]),
('<div role=alert class=error>Invalid password</div><p>x</p>',"I get an error saying Invalid password",[("password","email")]),
('<div role=alert class=error>Invalid password</div><p>x</p>','The error message "Invalid password" is displayed',[("password","email"),('<div role=alert class=error>Invalid password</div>','<div role=alert class=error hidden>Invalid password</div>')]),
('<dialog open><h2>Confirm</h2><p>Delete Ann?</p></dialog>',"The dialog asks Delete Ann?",[("Ann","Bob"),(" open","")]),
('<dialog open><h2>Confirm</h2><p>Delete Ann?</p></dialog>',"The dialog mentions Ann",[("Ann","Bob"),(" open","")]),
(D,"Total equals 45",[("$45.00","$45.50"),("<dt>Total</dt><dd>$45.00</dd>","<dt>Tax</dt><dd>$45.00</dd><dt>Total</dt><dd>$50.00</dd>")]),
(D,"Status is Paid",[("<dd>Paid","<dd hidden>Paid"),("<dl>","<dl hidden>")]),
(D,"Total is not $0.00",[("$45.00","$0.00")]),
(D,"Total is not 0",[("$45.00","$0.00")]),
(D,"The status is no longer Pending",[("Paid","Pending"),("Paid","PENDING")]),
(D,"Subtotal is not 50",[("$40.00","$50.00")]),
(K,"Blue Mug is cheaper than Red Mug",[("$12","$19")]),
(K,"Red Mug is out of stock",[]),
(K,"Every card has an Add button",[("<button>Add</button>","")]),
(K,"Blue Mug is available",[("Blue Mug","Tan Mug")]),
]
@pytest.mark.parametrize("a,line,bs",C,ids=[c[1] for c in C])
async def test_z(tester,a,line,bs):
    await tester.open(a)
    r=await tester.session.run_step(line); tester.results.append(r)
    if r.error: print("\nMISS",line,"|",r.error.message); return
    v=" ; ".join(x.strip() for x in tester.vero.split("\n") if "FIELD" in x or "VERIFY" in x)
    if await tester.replay(): print("\nNOREPLAY",line,v)
    for x,y in bs:
        assert x in a
        b=a.replace(x,y,1)
        rp=await tester.replay(b, timeout_ms=60)
        p=tester.session.performer; from dataclasses import replace
        await tester.session.tabs.page.goto(tester.url+"/"); p.settings=replace(p.settings,timeout=.05)
        live=await tester.session.run_step(line)
        if not rp or not live.error: print("\nWRONG","replay"*(not rp),"live"*(not live.error),line,"|",repr(y[-60:]),"|",v)
