"""This module decides whether a member of a room may have what they ask for, and has it done."""

from cardtable.engine.batch import NOBODY
from cardtable.engine.errors import IllegalMoveError, RecordError
from cardtable.language import N_
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.messages import RefusalError, TechnicalRefusalError
from cardtable.online.room import Room
from cardtable.online.table_store import Member


def handle(room: Room, key: str, request: m.ClientMessage) -> None:
    """Do what the member with that key asks, or raise a RefusalError."""
    member = room.member(key)
    assert member
    room.note_activity(member)
    match request:
        case m.Leave():
            room.leave(member)
        case m.Hello():
            raise TechnicalRefusalError("not_now", "This connection already has a seat.")
        case _ if member.seat == NOBODY:
            raise RefusalError("not_now", N_("You have no seat yet."))
        case m.Back():
            pass
        case m.Say(phrase):
            room.clients.broadcast(m.Said(member.seat, phrase))
        case m.Move() | m.Ready():
            _move_or_ready(room, member, request)
        case m.Assist() | m.TakeBack():
            _help(room, member, request)
        case m.Lobby():
            _require_host(room, member)
            room.return_to_lobby()
        case m.Free(name):
            _require_host(room, member)
            _free(room, name)
        case _:
            _lobby_request(room, member, request)


def _require_host(room: Room, member: Member) -> None:
    if member != room.clients.host(room.roster):
        raise RefusalError("not_host", N_("Only the host can do that."))


def _free(room: Room, name: str) -> None:
    for each in (e for e in (*room.roster.members, *room.roster.waiting) if not e.left):
        if each.name == name and each.key in room.clients.active:
            raise RefusalError("not_now", N_("That person is at the table."))
        if each.name == name:
            room.leave(each, RefusalError("replaced", N_("The host has freed your seat.")))


def _lobby_request(room: Room, member: Member, request: m.LobbyRequest) -> None:
    if room.hand:
        raise RefusalError("not_now", m.BEGUN)
    if not isinstance(request, m.Sit | m.Introduce):
        _require_host(room, member)
    match request:
        case m.Start():
            room.deal()
        case m.Introduce(name, portrait):
            room.change_lobby(lobby.introduced(room.roster, member.key, name, portrait))
        case m.Sit(seat):
            room.change_lobby(lobby.moved(room.roster, member.key, seat))
        case m.Configure(rules):
            room.change_lobby(lobby.configured(room.roster, rules, member))
        case m.Partner(seat):
            room.change_lobby(lobby.partnered(room.roster, member, seat))
        case m.Draw():
            room.change_lobby(lobby.drawn(room.roster))


def _move_or_ready(room: Room, member: Member, request: m.Move | m.Ready) -> None:
    if not room.hand:
        raise TechnicalRefusalError("not_now", "The match has not begun.")
    if request.state != room.hand.state:
        reason = f"That answers state {request.state}, but the table is at {room.hand.state}."
        raise TechnicalRefusalError("stale", reason)
    if isinstance(request, m.Ready):
        if not room.match.hand_over:
            raise TechnicalRefusalError("not_now", "The hand is not over.")
        room.timers.note_ready(member.key)
    elif room.match.turn != member.seat:
        raise RefusalError("not_your_turn", N_("It is not your turn."))
    else:
        try:
            move = room.match.game.read_move(request.move, member.seat)
            room.play(move, room.clients[member.key])
        except (IllegalMoveError, RecordError) as error:
            raise TechnicalRefusalError("illegal", str(error)) from error
        room.timers.missed.pop(member.key, None)


def _help(room: Room, member: Member, request: m.Assist | m.TakeBack) -> None:
    if not (room.hand and room.is_solo):
        raise RefusalError("not_now", N_("Hints and take-backs are only for playing alone."))
    if isinstance(request, m.Assist):
        room.mark_assisted()
    else:
        room.take_back(member)
