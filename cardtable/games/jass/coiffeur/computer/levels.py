from cardtable.players.base import RandomPlayer
from cardtable.players.roster import Roster

ROSTER = Roster(*[lambda game: RandomPlayer()] * 4)
