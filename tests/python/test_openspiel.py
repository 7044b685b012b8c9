import random

import pyspiel
import pytest

from muehle import Engine, Limit, Move
from muehle.openspiel import GAME, Bot, actions_of, board_of

game = pyspiel.load_game(GAME)


def test_both_programs_allow_the_same_actions():
    choose = random.Random(1).choice
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            actions = {actions_of(move)[0] for move in board_of(state).legal_moves}
            assert sorted(actions) == state.legal_actions()
            state.apply_action(choose(state.legal_actions()))


def test_twenty_games_against_the_mcts_bot_are_not_lost():
    bot, returns = Bot(Limit(nodes=5000), Engine(seed=1)), []
    for seed in range(20):
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        mcts = pyspiel.MCTSBot(game, rollouts, 2, 200, 100, True, seed, False)
        seat, state = seed % 2, game.new_initial_state()
        bots = [mcts, bot] if seat else [bot, mcts]
        returns.append(pyspiel.evaluate_bots(state, bots, seed)[seat])
    print(f"won {returns.count(1)}, drawn {returns.count(0)}, lost {returns.count(-1)}")
    assert -1 not in returns
    assert returns.count(1) >= 10


def test_another_game_is_refused():
    with pytest.raises(ValueError, match="captures=each"):
        actions_of(Move("g7xe5xd1"))
    with pytest.raises(ValueError, match="tic_tac_toe"):
        Bot().step(pyspiel.load_game("tic_tac_toe").new_initial_state())
