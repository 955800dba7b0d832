"""Each browser reads its own language, and the page leaves no English unmarked."""

import json
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from playwright.sync_api import expect

import boardkit

SCRIPTS = sorted(Path(boardkit.__file__).parent.rglob("*.js"))
PAGE_SCRIPTS = [script for script in SCRIPTS if script.name != "docs.js"]  # that is for programmers
STRING = r'"(?:[^"\\\n]|\\.)*"'
MARKED = rf"\bt\(\s*{STRING}|\btn\(\s*{STRING},\s*{STRING}"
WORDS = re.compile(r"^[A-Z][a-z]|^ ?[a-z']{2,} [a-z]{2,}|^ [a-z]{2,}\W*$|^[a-z]{2,} $")
# Names of keys, of a header and its value, and of a language in that language.
NEVER_TRANSLATED = {"Enter", "Escape", "Esc", "Content-Type", "Bearer ", "English"}


def code_of(script):
    code = re.sub(r".*// for programmers", "", script.read_text("utf-8"))
    return re.sub(r"/\*.*?\*/|(?<![:\"])//[^\n]*", "", code, flags=re.DOTALL)


def english_in(code):
    """Literals outside t() and tn() that read as words: capitalised, or with a space."""
    code = re.sub(MARKED, "", code)
    code = re.sub(rf"(querySelector(All)?|matches|closest)\({STRING}|key: `.*?`", "", code)
    literals = [text[1:-1] for text in re.findall(rf"`[^`]*`|'[^'\n]*'|{STRING}", code)]
    pieces = [piece for text in literals for piece in re.split(r"\$\{.*?\}", text)]
    return {piece for piece in pieces if WORDS.search(piece)} - NEVER_TRANSLATED


def test_the_scan_finds_english():
    code = 'h("p.faint", null, "Undo", t("Rules"), `${name} wins!`, "not now", "away" && x)'
    assert english_in(code) == {"Undo", " wins!", "not now"}


@pytest.mark.parametrize("script", PAGE_SCRIPTS, ids=lambda script: script.name)
def test_all_english_is_marked_and_babel_finds_it(script):
    code = code_of(script)
    assert english_in(code) - {"card back"} == set()
    found = extract_from_file("javascript", script, {"t": None, "tn": (1, 2)})
    assert len(found) == len(re.findall(MARKED, code)) == len(re.findall(r"\btn?\(", code))


def made_up(page):
    """Gives the page a catalogue that brackets every text, and has three forms of a plural."""
    messages = {}
    for script in PAGE_SCRIPTS:
        for _, text, _, _ in extract_from_file("javascript", script, {"t": None, "tn": (1, 2)}):
            if isinstance(text, str):
                messages[text] = f"⟦{text}⟧"
            else:
                messages[text[0]] = [f"⟦{form} {text[1]}⟧" for form in ("one", "few", "many")]
    plurals = [0 if n == 1 else 1 if 2 <= n <= 4 else 2 for n in range(200)]  # as in Czech
    wording = {"lang": "cs", "languages": {"cs": "⟦⟧"}, "messages": messages, "plurals": plurals}
    page.route("**/page/wording*", lambda route: route.fulfill(json=wording))

    def reword(socket):
        def pass_on(message):
            update = json.loads(message)
            update["display"]["wording"] = wording
            socket.send(json.dumps(update))

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/socket", reword)


def test_plurals_have_as_many_forms_as_the_language(server, visit):
    page = visit(server.url, before=made_up)
    for game, count in ("Zoo", "⟦few 2–4 players⟧"), ("Farm", "⟦many 2–6 players⟧"):  # noqa: RUF001
        expect(page.locator(".box", has_text=game).locator(".tag")).to_have_text(count)
    expect(page.locator(".start")).to_have_text("⟦Start the game⟧")


def test_a_tables_own_words_all_come_from_the_catalogue(server, visit):
    table = server.table(seats=[{"name": "1"}, {"name": "2"}], clock=300)
    page = visit(table.link(0), before=made_up)
    page.button("⟦Share⟧").click()
    # The host words the prompt, and U and a, b, c are a key and columns.
    text = page.locator("#app").text_content() + page.locator(".table").text_content()
    text = text.replace(page.locator(".prompt").inner_text(), "")
    left = re.sub(r"⟦[^⟧]*⟧", " ", text)
    assert re.findall(r"[A-Z]?[a-z]{2,}", left) == ["boardkit", "Uabc"]


def test_each_browser_at_a_table_has_its_own_language(serve, visit):
    house = boardkit.Variant("house", game="pig", help="In two more languages.")
    house.translations(
        {
            "tr": {"roll": "ileri", "Your turn": "Sıra sende!", "Rules": "Kurallar!"},  # noqa: RUF001
            "de": {"roll": "würfeln", "Your turn": "Du bist dran"},
        }
    )
    table = serve(boardkit.Registry(house)).table("pig", variants=["house"])
    turkish, german, english = (visit(table.link(0)) for _ in range(3))
    turkish.locator(".language select").select_option("tr")
    german.locator(".language select").select_option("de")
    expect(turkish.button("İleri")).to_be_visible()  # a capital i keeps its dot
    expect(german.button("Würfeln")).to_be_visible()
    turkish.reload()
    for page, lang, turn in [
        (turkish, "tr", "Sıra sende!"),  # noqa: RUF001
        (german, "de", "Du bist dran"),
        (english, "en", "Your turn"),
    ]:
        expect(page.locator(".status h2")).to_have_text(turn)
        expect(page.locator("html")).to_have_attribute("lang", lang)
    turkish.button("İleri").click()
    expect(english.locator(".log li")).to_contain_text("roll")


def test_a_browser_starts_in_its_own_language_and_a_friend_types_a_name(server, visit):
    czech = visit(server.url, locale="cs-CZ")
    expect(czech.locator("html")).to_have_attribute("lang", "cs")
    body = {"game": "zoo", "seats": [{}, {"invite": True}]}
    made = server.http.post("api/tables?lang=cs", json=body).json()
    czech.goto(server.find(made["id"], made["tokens"]).link(0))
    expect(czech.locator(".place h2")).to_have_text(["Hráč 1", "Hráč 2"])
    turkish = visit(f"{server.url}#invitation/{made['id']}/{made['invitations'][1]}", locale="tr")
    turkish.get_by_role("textbox").fill("Deniz")
    turkish.keyboard.press("Enter")
    expect(turkish.locator(".place h2")).to_have_text(["Deniz", "Oyuncu 1"])
    expect(czech.locator(".place h2")).to_have_text(["Hráč 1", "Deniz"])


def test_a_change_of_language_stays_in_the_review(server, visit):
    (table := server.table()).play("place a1", "place b1", "place a2", "place b2", "place a3")
    page = visit(table.link(0))
    for name in "Step through", "Next move", "Next move":
        page.button(name).click()
    expect(page.locator(".piece")).to_have_count(2)
    page.locator(".language select").select_option("cs")
    expect(page.locator(".prompt")).to_contain_text("Hráč 2")
    expect(page.locator(".piece")).to_have_count(2)
