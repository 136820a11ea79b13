"""The real command, on a site that echoes every secret. Then each byte that it wrote is searched."""

import base64
import html
import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, quote_plus

from PIL import Image

PASSWORD, PIN, KEY = "Moss&Kettle 9é!", "730419", "sk_live_4Heron8Quill"
IN_QUERY, IN_USERINFO, IN_BASE_URL, IN_HEADER = "q7Lantern2z", "tall-Pine-4", "b5Walnut1x", "h3Gannet6.w"
UNNAMED, NOT_FOUND, DISABLED, UNREAD = "Otter55Brook", "n1Badger7c", "d8Finch2k", "u6Marten3p"
SECRETS = (PASSWORD, PIN, KEY, IN_QUERY, IN_USERINFO, IN_BASE_URL, IN_HEADER, UNNAMED, NOT_FOUND, DISABLED, UNREAD)
# These give a secret away in any spelling that keeps its letters.
CORES = ("kettle", PIN, "heron", "lantern", "pine-4", "walnut", "gannet", "otter55", "badger", "finch", "marten")

# Whatever shows a secret is red, and nothing else is.
FORM = """<style>input, .echo { color: #f00; font: bold 20px sans-serif } [type=password] { color: #000 }</style>
<form action="/home"><label>Password <input type="password" name="p"></label><label>PIN <input name="n"></label>
<label>API key <input name="k"></label><label>Code <input name="access_token"></label>
<label>Spare <input name="client_secret" disabled></label><button>Enter</button></form>"""
HOME = """<meta charset="utf-8"><style>.echo { color: #f00; font: bold 20px sans-serif }</style>
<h1>Welcome</h1><ul><li><span class="echo" id="a"></span> <a id="b">Revoke</a><li>Spare <a href="#s">Revoke</a></ul>
<button id="c">Go on as <span class="echo"></span></button><p role="status">Saved <span class="echo" id="d"></span></p>
<div id="host"></div><div id="shut"></div><canvas></canvas><p class="echo" id="e"></p><iframe></iframe><script>
const given = new URLSearchParams(location.search), [p, n, k] = [...'pnk'].map(name => given.get(name));
a.textContent = p.toLowerCase(); b.href = '/keys/' + k + '/edit?p=' + encodeURIComponent(p);
c.lastChild.textContent = p.toUpperCase(); d.innerHTML = `<b>${n.slice(0, 3)}</b>${n.slice(3)}`;
const red = `<b style="color: #f00; font-size: 20px">${k}</b>`;
host.attachShadow({ mode: 'open' }).innerHTML = red; document.querySelector('iframe').srcdoc = red;
shut.attachShadow({ mode: 'closed' }).innerHTML = red; e.innerHTML = `<i>${k.slice(0, 6)}</i>${k.slice(6)}`;
Object.assign(document.querySelector('canvas').getContext('2d'), { fillStyle: '#f00', font: 'bold 20px serif' })
  .fillText(k, 0, 20);
console.error('Refused ' + JSON.stringify({ p, k }));
fetch('/missing/' + k, { method: 'POST', body: JSON.stringify({ p }), headers: { 'X-Echo': btoa('ada:' + k) } });
</script>"""
KEYS = "<h1>Keys</h1><button onclick='this.after(\"Gone\")'>Delete</button>"
SITE = {"/": FORM, "/home": HOME, f"/keys/{KEY}/edit": KEYS}
LOG_IN = f"""Type "{PASSWORD}" into Password
Enter {PIN} in the PIN field
Set API key to {KEY}
Type {UNNAMED} into Code
"""
PASSING = f"""{LOG_IN}Take a screenshot
Click Enter
Verify "Saved {PIN}" is visible
Click Go on
Take a screenshot
Click the first Revoke link
Click Delete
Verify "Gone" is visible
Open /?page=2&access_token={IN_QUERY}
Verify "Password" is visible
"""
FAILING = f"""Open http://bob:{IN_USERINFO}@HOST/
Type {NOT_FOUND} into the Recovery token field
Type {DISABLED} into Spare
Frobnicate the API key {UNREAD}
{LOG_IN}Click Enter
Verify the status message says "Nothing"
Click Revoke
"""


def spellings(secret):
    data = secret.encode()
    yield from (secret, quote(secret), quote_plus(secret), html.escape(secret), json.dumps(secret)[1:-1])
    for lead in range(3):
        yield base64.b64encode(b"x" * lead + data).decode()[(0, 2, 3)[lead] : (lead + len(data)) * 4 // 3]


def contents(path):
    """Its bytes, and all that they hold: the members of a zip, the rows of a database, the pictures of a report."""
    data = path.read_bytes()
    yield str(path), str(path).encode() + b"\n" + data if path.suffix not in (".png", ".jpg") else data
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from ((f"{path}:{name}", archive.read(name)) for name in archive.namelist())
    elif path.suffix == ".db":
        with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
            yield f"{path}:rows", "\n".join(database.iterdump()).encode()
    for number, picture in enumerate(re.findall(rb'data:image/\w+;base64,([^"]+)', data)):
        yield f"{path}:picture {number}", base64.b64decode(picture)


def has_red(picture):
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    return any(red > 200 and green < 60 and blue < 60 for _, (red, green, blue) in image.getcolors(1 << 24))


def test_no_secret_is_written_anywhere_but_in_the_secrets_file(write, verotui, serve):
    host = serve(SITE).removeprefix("http://")
    write(
        "verotui.toml",
        f'env = "a"\n[environments.a]\nbase_url = "http://{host}/?api_key={IN_BASE_URL}"\n'
        f'headers = {{ Authorization = "Bearer {IN_HEADER}" }}\nvariables = {{ SPARE_TOKEN = "{UNREAD}" }}',
    )
    write("steps/good.txt", PASSING)
    write("steps/bad.txt", FAILING.replace("HOST", host))
    write(".verotui/runs/old/attempt-1.txt", "From before").chmod(0o666)

    def reports(name):
        return ["--trace", "--junit", f"{name}.xml", "--html", f"{name}.html"]

    runs = [
        verotui("run", "steps/good.txt", "--save", "scenarios", *reports("good")[1:]),
        verotui("run", "steps/bad.txt", "--keep-going", "--timeout", 0.3, "--json", *reports("bad")),
        verotui("run", "scenarios", "--json", *reports("replay")),
        verotui("export", "--to", "pytest", "--out", "out"),
        verotui("check", "steps"),
    ]
    assert [run.returncode for run in runs] == [0, 1, 0, 0, 2], [run.stdout + run.stderr for run in runs]

    files = [path for path in Path().rglob("*") if path.is_file() and path.parts[0] not in ("steps", "verotui.toml")]
    written = dict(part for path in files for part in contents(path))
    written |= {f"output {number}": (run.stdout + run.stderr).encode() for number, run in enumerate(runs)}
    pictures = {name: data for name, data in written.items() if data.startswith((b"\x89PNG", b"\xff\xd8"))}
    assert len(pictures) >= 10
    assert [name for name, data in pictures.items() if has_red(data)] == []
    wanted = {one.lower().encode() for secret in SECRETS for one in spellings(secret)} | set(map(str.encode, CORES))
    # Digits and short words turn up by chance in compressed data and in long numbers.
    texts = {name: re.sub(rb"base64,[^\"]+|\d{7,}|\d\.\d+", b"", data).lower() for name, data in written.items()}
    texts = {name: text for name, text in texts.items() if name not in pictures and not name.endswith(".zip")}
    leaks = {name: found for name, text in texts.items() if (found := [one for one in wanted if one in text])}
    assert leaks.pop(".verotui/environments/a/secrets.env")
    assert leaks == {}
    assert any(name.endswith(".network") and b"/home" in text for name, text in texts.items())
    assert [path for path in (Path(".verotui"), *Path(".verotui").rglob("*")) if path.stat().st_mode & 0o077] == []


def test_a_password_that_is_one_of_the_sites_own_words_leaves_the_recording_whole(write, verotui, serve, monkeypatch):
    form = """<form action="/admin/"><label>User <input></label><label>Password <input type="password"></label>
        <button>Enter</button></form>"""
    url = serve({"/": form, "/admin/": '<a href="/admin/users">Admin users</a>', "/admin/users": "<p>Hello admin"})
    steps = "Open /\nType admin into User\nType admin into Password\nClick Enter\nClick Admin users\n"
    write("a.txt", steps + 'Verify "Hello admin" is visible\nOpen /admin/')
    assert verotui("run", "a.txt", "--save", "scenarios", "--base-url", url).returncode == 0

    feature = Path("scenarios/Features/A.vero").read_text()
    assert re.findall(r"FILL \S+ WITH (.*)", feature) == ['"admin"', "{{PASSWORD}}"]
    assert 'OPEN "/admin/"' in feature
    fields = json.loads(Path("scenarios/Pages/AdminPage.fingerprints.json").read_text())["fields"]
    assert ["href", "/admin/users"] in fields["adminUsersLink"]["fingerprint"]["attributes"]
    monkeypatch.setenv("PASSWORD", "another-One-2")
    assert verotui("run", "scenarios", "--base-url", url, "--fail-on-heal").returncode == 0


async def test_a_step_that_quotes_a_plain_password_is_about_that_password(session, serve):
    await session.run_step(f"Open {serve('<label>Password <input type=password></label>')}")
    await session.run_step("Type sunshine into Password")
    result = await session.run_step('Verify "sunshine" is not shown')
    assert result.success and "sunshine" not in repr((result.text, result.statements))
