"""What interface words mean: synonyms, opposites, and the names of icons. An underscore joins one entry's words."""


def _groups(table: str) -> list[list[str]]:
    return [[entry.replace("_", " ") for entry in line.split()] for line in table.strip().splitlines()]


SYNONYMS = _groups(
    """
    login log_in sign_in signin log_on logon sign_on
    logout log_out sign_out signout log_off sign_off
    signup sign_up register create_account create_an_account
    lastname last_name surname family_name
    firstname first_name given_name forename
    username user_name user_id login_name userid
    password passphrase pwd passcode
    email e_mail email_address e_mail_address
    phone telephone tel phone_number telephone_number
    mobile cell_phone mobile_phone mobile_number cellphone
    postcode zip zip_code postal_code post_code zipcode
    city town
    birthday date_of_birth birth_date dob birthdate
    company organisation organization employer
    quantity qty
    cart basket bag trolley shopping_cart
    checkout check_out
    coupon promo voucher
    delete remove erase
    edit modify change
    add create new
    search find lookup look_up
    next continue proceed
    previous prev back
    settings preferences
    close dismiss
    ok okay
    run execute
    refresh reload
    copy duplicate clone
    show display
    confirm confirmation repeat retype re_enter
    colour color
    favourite favorite
    authorise authorize
    centre center
    number no num
    information info
    image picture photo
    description desc
    website web_site homepage
    comment remark
    expiry expiration
    maximum max
    minimum min
    address addr
    and &
    """
)

OPPOSITES = _groups(
    """
    login logout signup
    first last middle
    firstname lastname
    next previous
    start end stop
    from to
    minimum maximum
    enable disable
    show hide
    open close
    on off
    in out up
    up down
    left right
    top bottom
    yes no
    accept reject decline
    approve reject deny
    allow block deny
    add delete
    save delete cancel discard
    confirm cancel
    import export
    upload download
    increase decrease
    expand collapse
    ascending descending
    billing shipping
    add old current
    before after
    include exclude
    undo redo
    public private
    width height depth
    arrival departure
    buy sell
    this all
    """
)
CURRENCIES = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
NEGATIONS = frozenset({"not", "no", "don", "never", "without", "non"})
NEGATING_PREFIXES = ("un", "in", "de", "dis", "non", "im")
DESTRUCTIVE = frozenset({"delete", "cancel", "discard", "clear", "reset", "close", "reject", "disable", "logout"})
# Alone, these only put something on the screen away or back. With another object they are another act: "Close account".
HARMLESS_ALONE = frozenset({"close", "cancel", "reset", "leave"})
# The objects with which they stay harmless.
OF_THE_SCREEN = frozenset(
    word
    for group in _groups(
        """
        dialog dialogue modal popup popover overlay lightbox window drawer panel pane sidebar sheet bar menu navigation
        nav tab page screen view viewer preview editor picker calendar chat video gallery tour help detail wizard prompt
        banner notice notification message alert toast tooltip tip hint warning error announcement ad button icon x esc
        form field input text value filter search selection sort sorting zoom column layout default settings option
        edit editing reply upload download counter timer
        """
    )
    for word in group
)
ARTICLES = frozenset({"the", "a", "an", "my", "your", "our", "this", "please", "of", "s"})
# After one of these a longer label still names the same thing: "Email address", "Weight in grams".
GENERIC_ENDINGS = frozenset(
    [
        "number",
        "code",
        "address",
        "name",
        "date",
        "type",
        "id",
        "level",
        "method",
        "mode",
        "size",
        "text",
        "amount",
        "url",
        "line",
        "field",
        "here",
        "value",
        "range",
        "in",
        "for",
        "to",
        "per",
        "with",
        "or",
        "and",
        "on",
        "at",
        "by",
        "optional",
        "required",
    ]
)

# What people call the picture | the glyphs that draw it | what it stands for.
ICONS = [
    [part.split() for part in line.replace("_", "").split("|")]
    for line in """
    pencil pen | ✎ ✏ 🖉 🖊 📝 | edit modify change rename
    trash bin trash_can trash_bin garbage dustbin rubbish wastebasket garbage_can | 🗑 | delete remove
    x cross times xmark | × ✕ ✖ ✗ ✘ ❌ ⨯ x | close dismiss remove clear cancel
    plus plus_sign | + ＋ ➕ | add new create increase increment
    minus dash minus_sign | - − – ➖ | decrease decrement subtract
    tick checkmark check_mark check | ✓ ✔ ✅ | done confirm
    gear cog cogwheel wrench | ⚙ 🔧 | settings preferences options configure menu
    three_dots three_dot dots ellipsis kebab meatballs 3_dots overflow | ⋮ ⋯ … ... ︙ ••• | more actions options menu
    hamburger burger three_lines bars | ☰ ≡ | menu navigation
    magnifying_glass magnifier loupe | 🔍 🔎 ⌕ | search find lookup
    star | ★ ☆ ⭐ | favourite favorite
    heart | ♥ ♡ ❤ | like wishlist
    bell | 🔔 | notification notifications
    padlock lock unlock unlocked locked | 🔒 🔓 | authorization
    eye | 👁 | view show preview visibility reveal
    calendar | 📅 📆 🗓 | date
    clock | 🕒 ⏰ | time
    house | 🏠 ⌂ | home
    envelope | ✉ 📧 | mail email
    paperclip clip | 📎 | attach attachment
    floppy disk floppy_disk | 💾 | save
    printer | 🖨 | print
    funnel | ⏷ | filter
    question_mark question | ? ❓ | help
    i | ℹ ⓘ | info information
    person avatar silhouette | 👤 | user account profile
    trolley | 🛒 | cart basket
    right_arrow arrow_right chevron_right angle_right caret_right | → › > » ▶ ❯ ► | next forward
    left_arrow arrow_left chevron_left angle_left caret_left | ← ‹ < « ◀ ❮ ◄ | previous prev back
    down_arrow arrow_down chevron_down caret_down | ↓ ▾ ▼ ⌄ | down expand
    up_arrow arrow_up chevron_up caret_up | ↑ ▴ ▲ ⌃ | up collapse
    arrow chevron caret triangle | → ← ↑ ↓ ▾ ▸ ▶ ▼ › ‹ | toggle expand
    circular_arrow | ↻ ⟳ 🔄 | refresh reload sync
    clipboard | 📋 ⧉ | copy duplicate
    moon | 🌙 ☾ | dark
    sun | ☀ | light
    """.strip().splitlines()
]

# Class names and ids that say what kind of region or message an element is, in any library.
REGION_HINTS = {
    "dialog": {"modal", "dialog", "popup", "popover", "drawer", "lightbox"},
    "message": {"message", "messages", "toast", "alert", "notification", "snackbar", "notice", "flash"},
    "banner": {"banner", "consent"},
    "tooltip": {"tooltip"},
    "sidebar": {"sidebar", "sidenav", "aside", "drawer"},
    "navigation": {"nav", "navbar", "navigation", "menubar", "topbar"},
    "toolbar": {"toolbar"},
    "footer": {"footer"},
    "header": {"header", "masthead"},
    "menu": {"menu", "dropdown"},
    "section": {"card", "panel", "section", "tile", "widget", "accordion"},
    "tag": {"tag", "chip", "badge", "pill", "token"},
    "list": {"list"},
    "table": {"table", "grid"},
    "tab": {"tab"},
    "spinner": {"spinner", "loader", "loading", "spin"},
}
TONES = {
    "error": {"error", "danger", "invalid", "negative", "fail", "failure", "critical"},
    "success": {"success", "positive", "ok", "confirmation", "successful"},
    "warning": {"warning", "warn", "caution"},
}
BAD_NEWS = frozenset(_groups("error invalid failed incorrect required must cannot wrong denied unable missing")[0])
GOOD_NEWS = frozenset(
    _groups("success successful successfully thank thanks saved welcome created updated added deleted sent")[0]
)
TONE_NAMES = {"failure": "error", "validation": "error", "confirmation": "success"} | {tone: tone for tone in TONES}
# In the class names of every icon, whatever it shows.
MARKUP_WORDS = frozenset({"button", "btn", "icon", "image", "img", "svg", "link", "item", "text", "small", "large"})
