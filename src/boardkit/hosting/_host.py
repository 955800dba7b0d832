"""A match with its seats, its clocks and its bots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, Literal

from boardkit._engine.stepper import Accepted
from boardkit._match import record
from boardkit._match.events import event
from boardkit._match.log import Entry
from boardkit._match.stored_steps import replay_steps, stored_steps
from boardkit._public.bot import Bot, check_plays
from boardkit._public.match import Match, log_of
from boardkit._public.registry import Registry, or_installed
from boardkit._rules.state import S
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.arguments import as_int, checked_int, checked_move_limit
from boardkit._support.errors import IllegalMove, RuleError, SetupError
from boardkit._support.message import Message
from boardkit._support.text import quote
from boardkit.bots import make_bot
from boardkit.bots._asking import Decision, is_raced, stuck
from boardkit.hosting import _state, _stored
from boardkit.hosting._clocks import Timer, awaited_seats
from boardkit.hosting._jobs import Job, Played, seed_for
from boardkit.hosting._requests import (
    asked_at,
    last_choice,
    rewind,
    take_back,
    was_played,
    why_not_undo,
)
from boardkit.hosting._schedule import DueMove, Pacing, schedule, with_plain_default
from boardkit.hosting._settings import (
    DEFAULT_BOT,
    Clock,
    Seat,
    check_one_of,
    checked_seconds,
    checked_time,
)
from boardkit.hosting._state import (
    UNDO_POLICIES,
    HostState,
    ScheduledMove,
    SeatChange,
    SeatChangeKind,
)


class Host(Generic[S]):
    """Runs a match for people and bots. It does no I/O, has no lock, and never reads the time.

    Every ``now`` is in seconds, on one clock: ``time.time()``, if the host is ever stored. A
    request that is refused raises :class:`~boardkit.IllegalMove`, and changes nothing.

    :param match: new, or under way. From now on, change it only through the host.
    :param seats: one for each of the game's. By default they are all people.
    :param clock: the time that each person has. By default there is no limit.
    :param pace: in a race, the seconds that everyone gets to look before the turn goes on.
    :param bot_pause: the least seconds before a bot's move that is not raced.
    :param undo: ``"own"`` for rivals on their own screens, ``"shared"`` for people at one screen,
        or ``"off"``.
    :param play_forced: whether a person's only move is played for them.
    :param registry: where bots are looked up. By default, among the installed plugins.
    """

    __slots__ = ("_bots", "_match", "_registry", "_state")

    def __init__(
        self,
        match: Match[S],
        seats: Sequence[Seat] | None = None,
        *,
        now: float,
        clock: Clock | None = None,
        pace: float = 1.5,
        bot_pause: float = 0.0,
        undo: Literal["own", "shared", "off"] = "own",
        play_forced: bool = False,
        registry: Registry | None = None,
    ) -> None:
        self._attach(_checked_match(match), registry)
        check_one_of("undo", undo, *UNDO_POLICIES)
        if not isinstance(clock, Clock | None):
            raise SetupError(f"clock must be a Clock, such as Clock(60), not {quote(clock)}.")
        self._state = HostState(
            seats=_checked_seats(seats, match.game.players),
            clock=clock,
            pace=checked_seconds("pace", pace),
            bot_pause=checked_seconds("bot_pause", bot_pause),
            undo=undo,
            play_forced=bool(play_forced),
            changed_at=checked_time(now),
            timers=(Timer(),) * match.game.players,
            started_at=checked_time(now),
        )
        for seat in range(match.game.players):  # a wrong name must fail now, not in mid-game
            if (name := self._state.bot_in(seat)) is not None:
                self._bot(seat, name)
        if clock:
            self._bot(0, clock.bot)
        self._state = _state.with_stand_ins_noted(self._state, match.revision)
        self.resume(now=now)

    def _attach(self, match: Match[S], registry: Registry | None) -> None:
        self._match = match
        self._registry = None if registry is None else or_installed(registry)
        self._bots: dict[tuple[int, str], Bot] = {}

    def __repr__(self) -> str:
        return f"<Host of {self._match.game.name} at revision {self._match.revision}>"

    @property
    def match(self) -> Match[S]:
        """The match, for views, events and its record."""
        return self._match

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who sits where."""
        return self._state.seats

    @property
    def clock(self) -> Clock | None:
        """The clock, if there is one."""
        return self._state.clock

    @property
    def pace(self) -> float:
        """In a race, the seconds that everyone gets to look before the turn goes on."""
        return self._state.pace

    @property
    def bot_pause(self) -> float:
        """The least seconds before a bot's move that is not raced."""
        return self._state.bot_pause

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that the game is waiting for. Those that merely may race are not among them."""
        return awaited_seats(self._match)

    @property
    def missed_turns(self) -> tuple[int, ...]:
        """How many times running each seat's clock has run out. A move sets it back to 0."""
        return tuple(timer.missed for timer in self._state.timers)

    def deadline(self, seat: int) -> float | None:
        """When a seat's clock runs out, or ``None`` if it is not running."""
        return self._state.timers[self._seat(seat)].deadline

    def pace_left(self, now: float) -> float:
        """In a race, the seconds until a move that is not raced may be played."""
        state, now = self._state, checked_time(now)
        if now >= state.changed_at + state.pace:
            return 0.0
        elapsed = max(0.0, now - state.changed_at)  # another machine's clock may be a little behind
        return Pacing(state.pace, state.bot_pause).wait(self._match, elapsed)

    # What people ask for

    def play(self, seat: int | None, move: str, *, now: float, at: int | None = None) -> bool:
        """Play a person's move. Of rival moves, the first to be handed in wins.

        :param seat: ``None`` plays a draw, where chance is manual.
        :param at: the revision that they were looking at. A move meant for another is refused.
        :return: ``False`` if this very move was played at that revision, and so is sent twice.
        """
        now = checked_time(now)
        if isinstance(move, str) and self._is_repeat(seat, move, at):
            return False
        step = self._accept(seat, move, now, at)
        revision = self._match.revision
        entries, mover = self._add(step), step[0]
        if mover is not None:
            self._note(mover, "moved", revision)
            timer = self._state.timers[mover].after_move(now)
            self._state = _state.with_timer(self._state, mover, timer)
        self._state = _state.after_step(self._state, self._match, entries, now)
        return True

    def why_not(
        self, seat: int | None, move: str, *, now: float, at: int | None = None
    ) -> IllegalMove | None:
        """The reason that a move can't be played now, or ``None``."""
        try:
            self._accept(seat, move, checked_time(now), at)
        except IllegalMove as refusal:
            return refusal.with_traceback(None)
        return None

    def _is_repeat(self, seat: object, move: str | None, at: object) -> bool:
        revision, player = as_int(at), log_of(self._match).stepper.seat(seat)
        if revision is None or (player is None and not self._is_chance(seat)):
            return False
        return was_played(self._match, revision, player, move)

    def _is_chance(self, seat: object) -> bool:
        return seat is None and log_of(self._match).is_manual

    def _accept(self, seat: int | None, move: str, now: float, at: int | None) -> Accepted:
        match, log = self._match, log_of(self._match)
        log.check_revision(at, seat)
        if self._is_chance(seat):
            return log.stepper.accept_chance(log.state, move)
        if not match.is_over and (reason := self._why_not_theirs(seat)):
            raise IllegalMove("not-now", reason)
        step = log.stepper.accept(log.state, seat, move)
        if self._is_late(step[0], now):
            raise IllegalMove("too-late", Message("That came too late."))
        if match.game.is_race and not is_raced(match.game, step[3]) and self.pace_left(now):
            raise IllegalMove(
                "too-soon", Message("Wait a moment, so that everyone can see the table.")
            )
        return step

    def _is_late(self, seat: int | None, now: float) -> bool:
        """Whether the seat's time ran out, or a bot won the race, though no wake has said so."""
        deadline = None if seat is None else self._state.timers[seat].deadline
        if deadline is not None and now > deadline:
            return True
        game = self._match.game
        return game.is_race and any(
            due.reason == "bot" and due.at < now and is_raced(game, Move(due.move))
            for due in schedule(self._match, self._state)
            if due.move is not None
        )

    def _why_not_theirs(self, given: object) -> Message | None:
        """Why no person may act for a seat."""
        seat = log_of(self._match).stepper.seat(given)
        if seat is None:
            return None  # the match has its own words for that
        if seat in self._match.resigned:
            return Message("You have resigned.")
        if self.seats[seat].bot is not None:
            return Message("That seat is a bot's.")
        if self.seats[seat].stand_in is not None:
            return Message("A bot is playing for you. Take your seat back first.")
        return None

    def undo(self, seat: int | None, *, now: float, at: int | None = None) -> Message | None:
        """Take back a move, as far as the undo policy allows.

        :param seat: who asks. At a shared screen, whose secrets are on show, if anyone's are.
        :return: a sentence for that seat, or ``None`` if the request was sent twice.
        """
        now, match = checked_time(now), self._match
        is_shared = self._state.undo == "shared"
        if self._is_repeated_rewind(at) if is_shared else self._is_repeat(seat, None, at):
            return None
        log_of(match).check_revision(at, None if is_shared else seat)
        if reason := self.why_not_undo(seat):
            raise IllegalMove("not-now", reason)
        seats = range(len(self.seats)) if is_shared else [self._seat(seat)]
        if any(self._is_late(each, now) for each in seats):
            raise IllegalMove("too-late", Message("That came too late."))
        if is_shared:
            return self._rewind(seat, now)
        mover = self._seat(seat)
        move = take_back(match, mover)
        self._state = _state.after_undo(self._state, match, mover, now)
        return Message("Took back {move}.", move=str(move))

    def why_not_undo(self, seat: int | None) -> Message | None:
        """The reason that :meth:`undo` would be refused, or ``None``."""
        match = self._match
        if self._state.undo == "off":
            return Message("Moves can't be taken back at this table.")
        if self._state.undo == "shared":
            try:
                mover = last_choice(match, self._state.people).entry.seat
            except IllegalMove as refusal:
                return Message(refusal.message)
        elif reason := why_not_undo(match, seat) or self._why_not_theirs(seat):
            return reason
        else:
            mover = self._seat(seat)
        if mover is not None and self._state.timers[mover].missed:
            return Message("Your time ran out, so that move stands.")
        return None

    def _is_repeated_rewind(self, at: object) -> bool:
        revision, entries = as_int(at), log_of(self._match).entries
        return revision is not None and 0 <= revision < len(entries) and entries[revision].is_undo

    def _rewind(self, viewer: int | None, now: float) -> Message:
        choice = last_choice(self._match, self._state.people)
        rewind(self._match, choice)
        entry = choice.entry
        self._state = _state.after_undo(self._state, self._match, entry.seat, now)
        if entry.is_resignation:
            said = Message("Took back the resignation.")
        else:
            is_private = self._match.game.search.has_secrets and entry.seat != viewer
            said = Message("Took back {move}.", move=entry.move.verb if is_private else entry.move)
        warning = Message("The same draws will come again.") if choice.repeats_draws else ""
        return Message.joined([said, warning])

    def resign(self, seat: int, *, now: float) -> bool:
        """Give up, as in :meth:`Match.resign <boardkit.Match.resign>`.

        If the game goes on, the host plays that seat's turns with default moves.

        :return: ``False`` if the seat had resigned already.
        """
        now, match = checked_time(now), self._match
        if as_int(seat) in match.resigned:
            return False
        match.resign(seat)
        state = _state.after_step(self._state, match, log_of(match).entries[-1:], now)
        self._state = _state.with_stand_in(state, match, self._seat(seat), None, now)
        self._note(self._seat(seat), "resigned", match.revision)
        return True

    def hand_to_bot(self, seat: int, bot: str | None = None, *, now: float) -> bool:
        """Let a bot play for a person. Who may ask for that is for your app to decide.

        :param bot: by default ``greedy``, or ``reflex`` in a race.
        :return: ``False`` if that bot was playing for them already.
        """
        seat, now = self._seat(seat), checked_time(now)
        if bot is None:
            usual = "reflex" if self._match.game.is_race else DEFAULT_BOT
            bot = self.seats[seat].stand_in or usual
        if self.seats[seat].stand_in == bot:
            return False
        if self._match.is_over:
            raise IllegalMove("game-over", Message("The game is over."))
        if self.seats[seat].bot is not None:
            raise IllegalMove("not-now", Message("That seat is a bot's."))
        if seat in self._match.resigned:
            raise IllegalMove("not-now", Message("That player has resigned."))
        self._bot(seat, bot)
        self._state = _state.with_stand_in(self._state, self._match, seat, bot, now)
        self._note(seat, "handed-over", self._match.revision)
        return True

    def hand_back(self, seat: int, *, now: float) -> bool:
        """Give a person their seat back.

        :return: ``False`` if no bot was playing for them.
        """
        seat, now = self._seat(seat), checked_time(now)
        if self.seats[seat].stand_in is None:
            return False
        self._state = _state.with_stand_in(self._state, self._match, seat, None, now)
        self._note(seat, "handed-back", self._match.revision)
        return True

    def _note(self, seat: int, kind: SeatChangeKind, revision: int) -> None:
        self._state = _state.with_seat_change(self._state, SeatChange(revision, seat, kind))

    def resume(self, *, now: float) -> None:
        """After a pause or an outage, start the pace, the bots' delays and the clocks afresh."""
        self._state = _state.resumed(self._state, self._match, checked_time(now))

    # The table in a browser

    def update(
        self,
        seat: int | Sequence[int] | None,
        *,
        now: float,
        lang: str | None = None,
        since: int = 0,
    ) -> dict[str, Any]:
        """What ``<boardkit-table>`` shows, ready for JSON. It holds only what the seat may know.

        :param seat: ``None`` for a spectator, or a list of the seats that share a screen.
        :param lang: a code such as ``cs``, or several with commas. English if the game has none.
        :param since: a revision that the table has shown already, to send it less.
        """
        from boardkit.hosting._table.answers import update_for  # it imports this module

        return update_for(self, seat, checked_time(now), lang, checked_int("since", since, 0))

    def answer(
        self, seat: int | Sequence[int] | None, request: object, *, now: float
    ) -> dict[str, Any]:
        """Carry out a request from ``<boardkit-table>``, and give its answer, ready for JSON.

        A request that is malformed or refused changes nothing, and its answer has a ``refusal``.

        :param seat: who is asking, as for :meth:`update`. Take it from your own login.
        :param request: its JSON, as text, as bytes or already parsed.
        """
        from boardkit.hosting._table.answers import answer

        return answer(self, seat, request, checked_time(now))

    # What plays itself

    @property
    def wake_at(self) -> float | None:
        """When :meth:`wake` next has work, which may be past. ``None`` if it is up to people."""
        return min((due.at for due in schedule(self._match, self._state)), default=None)

    def wake(
        self, now: float, *, think: bool = True, max_moves: int = limits.MAX_MOVES
    ) -> list[Played]:
        """Play all that is due: bots' moves, default moves and forced ones.

        Each counts as played now, so after a late wake the next person still gets their full time.
        If a bot or a rule fails, with :class:`~boardkit.RuleError`, the moves before it stand.

        :param think: ``False`` asks no bot, and leaves that to you and :meth:`jobs`.
        """
        now, limit = checked_time(now), checked_move_limit(max_moves)
        played: list[Played] = []
        while len(played) < limit:
            for job in self.jobs(now) if think else ():
                self.submit(job, job.decide(self._bot(job.seat, job.bot)))
            due = [due for due in self._due(now) if due.move is not None]
            if not due:
                break
            played.append(self._carry_out(self._first(due), now))
        return played

    def jobs(self, now: float) -> list[Job]:
        """The decisions that are wanted of bots, and have not been handed in."""
        match, jobs = self._match, []
        for _, seat, reason, move, bot in self._due(checked_time(now)):
            if move is None:
                view = match.view(seat)
                if not view.legal_moves:
                    raise stuck(match.state)
                jobs.append(
                    Job(seat, bot, reason, view, asked_at(match, seat), seed_for(match, seat))
                )
        return jobs

    def submit(self, job: Job, decision: Decision | None) -> bool:
        """Take a job's result. :meth:`wake` plays it when it is due.

        :return: ``False`` if it is no longer wanted.
        """
        match, seat = self._match, job.seat
        wanted = (
            Job(seat, due.bot, due.reason, job.view, asked_at(match, seat), seed_for(match, seat))
            for due in schedule(match, self._state)
            if due.seat == seat and due.move is None
        )
        if job not in wanted:
            return False
        if decision is None:
            if job.reason != "bot" or job.view.turn == seat:
                raise RuleError(f"The bot {job.bot} in seat {seat} waited, but it has to move.")
            plan = ScheduledMove(seat, job.reason, None, 0.0)
        elif refusal := match.why_not(seat, decision.move):
            raise RuleError(
                f"The bot {job.bot} in seat {seat} chose {quote(decision.move)}. {refusal}"
            )
        else:
            delay = checked_seconds("A bot's delay", decision.delay)
            plan = ScheduledMove(seat, job.reason, str(decision.move), delay)
        self._state = self._state._replace(plans=(*self._state.plans, plan))
        return True

    def due_after(self, now: float) -> float | None:
        """Like :attr:`wake_at`, but only later than now: how long to sleep while jobs are out."""
        now = checked_time(now)
        later = (due.at for due in schedule(self._match, self._state) if due.at > now)
        return min(later, default=None)

    def _due(self, now: float) -> list[DueMove]:
        match, state = self._match, self._state
        # Thinking need not wait, even if this machine's clock is behind the last one's.
        return [
            with_plain_default(match, state, due)
            for due in schedule(match, state)
            if due.at <= now or (due.reason == "bot" and due.move is None)
        ]

    def _first(self, due_moves: list[DueMove]) -> DueMove:
        """The earliest. A dead heat is settled by lot."""
        soonest = min(due.at for due in due_moves)
        tied = [due for due in due_moves if due.at == soonest]
        return tied[0] if len(tied) == 1 else Random(seed_for(self._match, None)).choice(tied)

    def _carry_out(self, due: DueMove, now: float) -> Played:
        log = log_of(self._match)
        played = Played(self._match.revision, due.seat, due.reason)
        entries = self._add(log.stepper.accept(log.state, due.seat, due.move))
        if due.reason == "timeout":
            self._note(due.seat, "timed-out", played.revision)
            timer = self._state.timers[due.seat].after_timeout()
            self._state = _state.with_timer(self._state, due.seat, timer)
        self._state = _state.after_step(self._state, self._match, entries, now)
        return played

    def _bot(self, seat: int, name: str) -> Bot:
        if not isinstance(name, str) or (seat, name) not in self._bots:
            self._registry = or_installed(self._registry)
            bot = make_bot(name, self._registry)
            check_plays(bot, self._match.game)
            self._bots[seat, name] = bot
        return self._bots[seat, name]

    def _seat(self, given: object) -> int:
        return checked_int("seat", given, 0, len(self.seats) - 1)

    def _add(self, step: Accepted) -> list[Entry]:
        """Play a step. Gives its entry, and those of the draws after it."""
        log, index = log_of(self._match), self._match.revision
        log.play(step, event)  # a move which can't be told is not played
        return list(log.since(index))

    # Storing

    def copy(self) -> Host[S]:
        """An independent host, to try a change on before it is committed."""
        twin: Host[S] = object.__new__(type(self))
        twin._match, twin._state = self._match.copy(), self._state
        twin._registry, twin._bots = self._registry, self._bots
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Host[S]:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # A registry can't be pickled, so the other side finds bots among its installed plugins.
        return assembled, (self._match, self._state, None, type(self))

    def to_json(self) -> str:
        """The host and its match's record, which :class:`Restorer` opens. It holds every secret."""
        return _stored.write(log_of(self._match), self._state)

    def steps(self, since: int = 0) -> list[tuple[int | None, str]]:
        """A seat and a text for each revision after this one, for :meth:`from_parts`.

        The seat is ``None`` for a draw. The text is a move, ``(undo)`` or ``(resigns)``.
        """
        return stored_steps(log_of(self._match), checked_int("since", since, 0))

    def state_json(self) -> str:
        """All but the match, as a little JSON for :meth:`from_parts`. It holds bots' next moves."""
        return _stored.compact(_stored.as_data(self._state, log_of(self._match)))

    @classmethod
    def from_parts(
        cls,
        match: Match[S],
        steps: Iterable[tuple[int | None, str]],
        state: str | bytes,
        *,
        registry: Registry | None = None,
    ) -> Host[S]:
        """Put a host together, or raise :class:`~boardkit.RecordError` if the parts don't fit.

        :param match: as it was at any earlier revision. It is copied, and left as it is.
        :param steps: all since then. Draws are checked, but neither the pace nor the undo policy.
        :param state: from after the last of them. The steps must give the result that it holds.
        """
        data, match = _stored.check_format(record.parse_json(state)), _checked_match(match).copy()
        log_of(match).old_steps = _stored.old_steps(data)
        replay_steps(log_of(match), steps)
        return assembled(match, _stored.from_data(data, match), registry, cls)


def assembled(
    match: Match, state: HostState, registry: Registry | None, cls: type[Host] = Host
) -> Host:
    """A host from a state that fits its match. No bot is made until it has to move."""
    host = object.__new__(cls)
    host._attach(match, registry)
    host._state = state
    return host


def unchecked(match: Match, seats: Sequence[Seat], *, now: float, **settings: Any) -> Host:
    """A new host for an old table, whose bots may no longer be installed."""
    state = Host(match, now=now, **settings)._state  # noqa: SLF001 - this module's own class
    state = state._replace(seats=_checked_seats(seats, match.game.players))
    return assembled(match, _state.resumed(state, match, now), settings.get("registry"))


def state_of(host: Host) -> HostState:
    return host._state  # noqa: SLF001 - this module's own class


def think(host: Host, job: Job) -> None:
    """Have the host's own bot decide one job."""
    host.submit(job, job.decide(host._bot(job.seat, job.bot)))  # noqa: SLF001 - this module's own


def set_bot_pause(host: Host, seconds: float) -> None:
    """For a server, whose own setting wins over the one that a table was stored with."""
    pause = checked_seconds("bot_pause", seconds)
    host._state = host._state._replace(bot_pause=pause)  # noqa: SLF001 - this module's own class


def set_clock(host: Host, clock: Clock, now: float) -> None:
    """For a server, which starts a table's clock only once everyone has come."""
    state = host._state._replace(clock=clock)  # noqa: SLF001 - this module's own class
    host._state = _state.with_clocks_set(state, host.match, checked_time(now))  # noqa: SLF001


def _checked_match(match: Match[S]) -> Match[S]:
    if not isinstance(match, Match):
        raise SetupError(f"A host needs a match, from game.new_match(), not {quote(match)}.")
    return match


def _checked_seats(seats: object, players: int) -> tuple[Seat, ...]:
    if seats is None:
        return (Seat(),) * players
    given = tuple(seats) if isinstance(seats, Iterable) else ()
    if len(given) != players or not all(isinstance(seat, Seat) for seat in given):
        raise SetupError(
            f'Give a list with a Seat for each of the {players} seats, such as Seat("Ann") or '
            f'Seat(bot="greedy"), not {quote(seats)}.'
        )
    return given
