"""A chat bot for any game. Its chat is the console: ``python chat_bot.py zoo cs``."""

import contextlib
import queue
import sys
import threading
import time

import boardkit
from boardkit.hosting import Clock, Host, MoveBuilder, Restorer, Seat, text_picture

restorer = Restorer()


def new_chat(name, lang, now, seed=None):
    """All that is kept between messages. It is plain text and numbers, for any database."""
    game = boardkit.load(name)
    bot = Seat("Bot", "reflex" if game.is_race else "greedy")
    seats = [Seat("Ada"), *[bot] * (game.players - 1)]
    host = Host(game.new_match(seed), seats, now=now, clock=Clock(60), pace=3, play_forced=True)
    return {"host": host.to_json(), "lang": lang, "token": "", "told": -1, "wake_at": now}


def answer(chat, text, now):
    """Update the chat for seat 0's message, or for ``None`` when it is time to wake."""
    host, lang, lines = restorer.restore(chat["host"]), chat["lang"], []
    match, names = host.match, [seat.name for seat in host.seats]
    try:
        if text == "/resign":
            host.resign(0, now=now)
        elif text:
            step = MoveBuilder(match.view(0, lang=lang), chat["token"], names=names)
            step = (step.back() or step) if text == "<" else step.choose(text)
            chat["token"] = step.token
            if step.move:
                chat["token"] = ""
                host.play(0, step.move, now=now, at=step.at)
    except boardkit.IllegalMove as refusal:
        lines.append(match.game.translate(refusal, lang))
    host.wake(now)  # bots move, and clocks run out
    view, has_news = match.view(0, lang=lang), match.revision != chat["told"]
    if has_news:
        events = match.events(0, max(0, chat["told"]), lang=lang)
        lines += [f"{names[e.seat]}: {e.text or e.move}" for e in events if e.seat is not None]
        lines.append(text_picture(view, names))
        chat["token"] = ""
    step = MoveBuilder(view, chat["token"], names=names)
    if step.options and (text or has_news):
        lines += [step.prompt, *(f"{option.key}) {option.label}" for option in step.options)]
        lines += ["<) ↩"] if step.back() else []
    chat.update(host=host.to_json(), token=step.token, told=match.revision)
    chat.update(wake_at=host.wake_at, is_over=match.is_over)
    return "\n".join(lines)


def listen(inbox):
    for line in sys.stdin:
        inbox.put(line.strip())
    inbox.put("/resign")


def main(name="tic-tac-toe", lang="en"):
    inbox = queue.Queue()
    threading.Thread(target=listen, args=[inbox], daemon=True).start()
    chat = new_chat(name, lang, time.time())
    while not chat.get("is_over"):
        text, wait = None, chat["wake_at"] and max(0, chat["wake_at"] - time.time())
        with contextlib.suppress(queue.Empty):
            text = inbox.get(timeout=wait)
        if reply := answer(chat, text, time.time()):
            print(reply, end="\n\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
