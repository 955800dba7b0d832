"""Solve Kuhn poker with OpenSpiel's CFR. Best play is worth -1/18 to the first player.

Needs: pip install ".[openspiel]" ./examples/classics
"""

import argparse

from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

from boardkit.adapters import openspiel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=1000)
    iterations = parser.parse_args().iterations

    game = openspiel.game("kuhn-poker")
    solver = cfr.CFRSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()

    for state in sorted(policy.states, key=lambda state: state.history()[2:]):
        seat = state.current_player()
        said = ", ".join(game.action_to_string(seat, action) for action in state.history()[2:])
        bets = policy.action_probabilities(state)[game.action_id(seat, "bet")]
        print(f"Seat {seat} with {state.state.cards[seat]} after {said or 'the deal':9}", end="")
        print(f"  bets {bets:4.0%}")

    value, _ = expected_game_score.policy_value(game.new_initial_state(), [policy, policy])
    print(f"Information states: {len(policy.states)}")
    print(f"Value to the first player: {value:.4f} (-1/18 is {-1 / 18:.4f})")
    print(f"Exploitability: {exploitability.exploitability(game, policy):.4f}")


if __name__ == "__main__":
    main()
