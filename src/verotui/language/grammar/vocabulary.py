"""The words that the grammar knows, as data. An underscore joins the words of one entry."""


def entries(listed: str) -> tuple[str, ...]:
    return tuple(entry.replace("_", " ") for entry in listed.split())


def meanings(table: dict[str, str]) -> dict[str, str]:
    """Turns a table of meaning to wordings around."""
    return {wording: meaning for meaning, listed in table.items() for wording in entries(listed)}


KINDS = {
    "button": "button btn push_button cta",
    "link": "link hyperlink breadcrumb anchor",
    "field": "field textbox text_box text_field textfield input input_field input_box input_textbox entry_field bar",
    "box": "box",
    "editor": "editor text_area textarea text_editor rich_text_editor code_editor",
    "checkbox": "checkbox check_box tickbox tick_box",
    "radio": "radio radio_button radio_option radiobutton",
    "switch": "switch toggle toggle_switch toggle_button",
    "select": "dropdown drop-down drop_down select select_box combobox combo_box combo picker selector dropdown_list "
    "drop-down_list dropdown_menu drop-down_menu dropdown_field multiselect multi-select autocomplete pulldown",
    "date": "calendar datepicker date_picker",
    "slider": "slider range_slider",
    "spinner": "spinner loader indicator stepper spinbutton spin_button",
    "option": "option choice suggestion menu_item menu_option menu_entry",
    "tab": "tab",
    "menu": "menu submenu context_menu",
    "icon": "icon symbol icon_button glyph arrow",
    "image": "image picture photo thumbnail logo avatar",
    "heading": "heading headline page_heading main_heading",
    "column": "column column_header column_heading",
    "header": "header table_header header_row",
    "cell": "cell",
    "row": "row table_row",
    "item": "item entry record result line list_item node",
    "tag": "tag chip pill badge token",
    "table": "table grid",
    "list": "list lists scroll_list two_lists listbox list_box tree",
    "dialog": "dialog dialogue modal popup pop-up dialog_box modal_dialog modal_window popover overlay drawer window "
    "popup_window lightbox prompt",
    "message": "message toast alert notification notice snackbar toast_message alert_message msg "
    "flash_message notification_message",
    "tooltip": "tooltip tool_tip hint",
    "banner": "banner",
    "section": "section panel pane area block group card tile widget accordion fieldset region part",
    "form": "form",
    "sidebar": "sidebar side_bar side_panel side_menu side_nav left_menu left_nav left_panel left_sidebar",
    "navigation": "navigation nav navbar nav_bar navigation_bar navigation_menu menu_bar top_bar top_menu main_menu "
    "header_menu",
    "toolbar": "toolbar tool_bar",
    "footer": "footer",
    "frame": "frame iframe",
    "page": "page screen",
    "text": "text label word words phrase string caption",
    "any": "one element control thing action",
}
KIND_WORDS = meanings(KINDS)

LINK_WORDS = meanings(
    {
        "in": "in inside within from on at inside_of among via using through "
        "at_the_top_of at_the_bottom_of at_the_end_of",
        "for": "for of with by containing that_contains which_contains that_has where whose belonging_to "
        "on_the_same_row_as in_the_same_row_as corresponding_to against associated_with having",
        "near": "next_to beside near alongside adjacent_to close_to",
        "between": "between",
        "under": "under below beneath underneath after",
        "above": "above over before",
        "left": "in_front_of left_of to_the_left_of on_the_left_of",
        "right": "right_of to_the_right_of on_the_right_of",
    }
)
NAMING = entries("named called labelled labeled titled saying reading that_says which_says that_reads with_text marked")
NAMING += entries("with_the_text with_label with_the_label with_the_name with_the_title with_title entitled")
DETERMINERS = frozenset(entries("the a an my your his her their our its this that these those"))
PRONOUNS = frozenset(entries("it this that them there this_one that_one the_same the_same_one"))
PLACES = meanings(
    {
        "top": "top upper topmost",
        "bottom": "bottom lower bottommost",
        "left": "left leftmost",
        "right": "right rightmost",
    }
)
COLOURS = frozenset(entries("red orange yellow green blue purple pink grey gray black white teal violet"))
ORDINALS = entries("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
CARDINALS = entries("zero one two three four five six seven eight nine ten eleven twelve")
AMOUNTS = frozenset(CARDINALS) | frozenset(
    entries(
        "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty "
        "ninety hundred thousand million billion dozen half quarter double triple minus max maximum min minimum"
    )
)
# These begin with an ordinal and are names all the same.
COMPOUNDS = frozenset(entries("first_name last_name second_name last_login last_modified last_updated"))

STATES = {
    "visible": "visible displayed shown present listed there showing available rendered found on_the_page on_screen "
    "on_the_screen loaded seen back thrown raised",
    "hidden": "hidden gone absent invisible missing removed dismissed",
    "enabled": "enabled clickable",
    "disabled": "disabled greyed_out grayed_out unclickable",
    "checked": "checked ticked on turned_on switched_on toggled_on pressed set_to_on in_the_on_position",
    "unchecked": "unchecked unticked off turned_off switched_off toggled_off unselected deselected "
    "set_to_off in_the_off_position",
    "selected": "selected preselected pre-selected chosen active highlighted current picked "
    "the_active_one the_selected_one the_current_one the_current_page the_active_page the_current_step "
    "the_active_tab the_selected_tab the_current_tab",
    "empty": "empty blank cleared left_blank left_empty",
    "focused": "focused focussed in_focus",
    "expanded": "expanded open opened",
    "collapsed": "collapsed closed",
    "readonly": "read-only readonly read_only",
    "editable": "editable",
    "required": "required mandatory",
    "invalid": "invalid marked_invalid marked_as_invalid flagged_as_invalid highlighted_as_invalid shown_as_invalid "
    "highlighted_in_red outlined_in_red marked_with_an_error highlighted_as_an_error flagged",
    "valid": "valid",
}
STATE_WORDS = meanings(STATES)

COMPARISON_WORDS = meanings(
    {
        ">": "greater_than more_than higher_than larger_than bigger_than above over >",
        "<": "less_than fewer_than lower_than smaller_than below under <",
        ">=": "at_least no_less_than no_fewer_than greater_than_or_equal_to >=",
        "<=": "at_most no_more_than up_to less_than_or_equal_to <=",
        "=": "exactly only just",
    }
)
DESCENDING = entries("descending desc highest_first largest_first biggest_first newest_first latest_first")
DESCENDING += entries("high_to_low highest_to_lowest z_to_a z-a reverse most_expensive_first")
ASCENDING = entries("ascending asc lowest_first smallest_first oldest_first earliest_first low_to_high")
ASCENDING += entries("lowest_to_highest a_to_z a-z alphabetical alphabetically cheapest_first")

THINGS = entries("file folder directory document user member product project plan task article category repository")
# After a name that is plainly one, as in "the Buy milk task", these too are nouns that the page need not show.
LISTED_THINGS = THINGS + entries(
    "todo to-do customer contact issue ticket post note filter email mail invoice bookmark book order event job course"
)
ALSO_NOUNS = entries("answer book note order post reply request review")
# Verbs of the grammar that, when denied, tell what came of a step rather than what the tester leaves undone.
OUTCOMES = entries("see show get find view observe notice read access load expect return")

CLASSES: dict[str, tuple[str, ...]] = {
    "CLICK": entries("click tap hit press push left-click left_click single-click follow activate"),
    "ON": entries("on upon at into in inside"),
    "DOUBLE": entries("double-click double_click doubleclick dblclick double-tap double_tap"),
    "RIGHT": entries("right-click right_click rightclick context-click context_click"),
    "HOVER": entries("hover mouse_over mouseover move_the_mouse move_mouse point move_the_cursor hover_the_mouse"),
    "GO": entries("go navigate browse head proceed switch return jump go_back move"),
    "OPEN": entries("open visit launch load access view open_up"),
    "TYPE": entries(
        "type enter input write put key_in type_in insert provide paste supply specify fill fill_in give re-enter "
        "reenter retype re-type repeat"
    ),
    "FILL": entries("fill fill_in fill_out populate complete replace overwrite update"),
    "SET": entries(
        "set change update switch adjust modify edit correct fix upgrade downgrade make put reset bring turn"
    ),
    "SLIDE": entries("move drag slide lower raise increase decrease reduce turn_up turn_down"),
    "CHOOSE": entries("select choose pick opt_for go_for go_with"),
    "INTO": entries("in into in_to in_for inside on onto to for as at under within"),
    "FROM": entries("from in as for on under within inside with using out_of via"),
    "TICK": entries("check tick mark enable activate turn_on switch_on toggle_on opt_in_to opt_into"),
    "UNTICK": entries(
        "uncheck untick unmark un-check un-tick disable deactivate deselect de-select unselect turn_off switch_off "
        "toggle_off opt_out_of"
    ),
    "FLIP": entries("toggle flip switch turn set"),
    "EMPTY": entries("clear empty erase wipe empty_out clear_out blank_out blank"),
    "CONTENT": entries("text value content contents entry everything all_text all_the_text existing_text"),
    "QUALITY": entries("valid invalid wrong incorrect correct new different short long weak strong existing"),
    "EXPAND": entries("expand unfold"),
    "COLLAPSE": entries("collapse fold minimise minimize"),
    "DRAG": entries("drag move drag_and_drop drag-and-drop drop"),
    "ATTACH": entries("upload attach"),
    "NOTE": entries("remember note store save capture grab record memorise memorize copy read get keep note_down take"),
    "ACCEPT": entries("accept confirm ok okay approve acknowledge agree_to say_yes_to answer_yes_to"),
    "DISMISS": entries("dismiss cancel reject decline deny say_no_to answer_no_to"),
    "NATIVE": entries("dialog dialogue alert confirm confirmation prompt popup pop-up modal warning"),
    "BOX": entries("box dialog window popup message prompt"),
    "TAB": entries("tab window browser_tab browser_window"),
    "NEWER": entries("new newly_opened opened popup pop-up latest newest child"),
    "FORMER": entries("main original parent initial"),
    "PAGE": entries("page screen site website app application browser"),
    "LOGIN": entries("log_in login sign_in signin log_on logon sign_on log-in sign-in authenticate"),
    "SIGNUP": entries("sign_up signup register sign-up create_an_account"),
    "SECONDS": entries("seconds second secs sec s"),
    "MILLISECONDS": entries("milliseconds millisecond ms"),
    "ORDER": DESCENDING + ASCENDING,
    "OFFERED": entries(
        "list suggestions suggestion_list suggestions_list list_of_suggestions options dropdown dropdown_list "
        "autocomplete autocomplete_list autocomplete_suggestions results"
    ),
    "THE": tuple(sorted(DETERMINERS)),
    "COMPARISON": tuple(COMPARISON_WORDS),
    "STATE": tuple(STATE_WORDS),
}

VERIFY = entries(
    "verify assert ensure make_sure expect validate see_that observe notice check_that confirm_that check_if "
    "check_whether test_that wait_until wait_till wait_for wait_to"
)
# These also begin actions, so what follows must be a whole claim.
VERIFY_OR_ACT = entries("check confirm")
EXPECTED = entries("expected_result expected_results expected_outcome expected result outcome expectation assertion")

OPENERS = entries(
    "given when then and but please now next finally also first firstly lastly afterwards after_that from_there "
    "go_ahead_and just simply again kindly so let's let_us can_you could_you once as_soon_as when_prompted when_asked "
    "when_asked_to_confirm"
)
PEOPLE = entries("i you we he she they")
ROLES = entries("user customer admin administrator tester visitor shopper member guest manager client buyer operator")
AUXILIARIES = entries("have has had will can then also now try_to tries_to attempt_to attempts_to")
AUXILIARIES += entries("want_to wants_to need_to needs_to have_to has_to would_like_to proceeds_to decides_to")
# After these, a bare name is a further step with the same verb: "Click Orders, then Refunds".
IN_TURN = entries(",_and_then ,_then and_then ;_then ._then then followed_by and_after_that")
SEPARATORS = IN_TURN + entries(",_and ,_but but and_that ,_and_that and , ; . & ->")
IRREGULAR_VERBS = meanings(
    {"choose": "chose chosen", "go": "goes went gone", "write": "wrote written", "leave": "left", "give": "gave given"}
)

COMPLETIONS = (
    "Open ",
    "Click ",
    "Double-click ",
    "Right-click ",
    "Hover over ",
    "Type ",
    "Fill ",
    "Set ",
    "Clear ",
    "Select ",
    "Check ",
    "Uncheck ",
    "Turn on ",
    "Turn off ",
    "Expand ",
    "Collapse ",
    "Press ",
    "Scroll to ",
    "Drag ",
    "Upload ",
    "Download ",
    "Search for ",
    "Sort by ",
    "Log in as ",
    "Submit the form",
    "Close the dialog",
    "Accept the dialog",
    "Switch to the new tab",
    "Go back",
    "Reload the page",
    "Take a screenshot",
    "Remember ",
    "Wait for ",
    "Verify ",
    "Verify the URL contains ",
    "Verify the page title is ",
)
PATH_MARKS = entries("> » >> › -> →")
