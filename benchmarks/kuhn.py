"""Run OpenSpiel's Deep CFR and ISMCTS on our Kuhn poker and on its own, and print exploitability.

Needs: pip install ".[openspiel]" ./examples/classics torch dm-tree
"""

import argparse

import numpy as np
import pyspiel
import torch
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability, ismcts, mcts
from open_spiel.python.pytorch import deep_cfr

from boardkit.adapters import openspiel


def at_random(game, seed):
    return policy.TabularPolicy(game)


def by_ismcts(game, seed):
    """The share of a search's visits that each move gets, in each information state."""
    random, sampler = np.random.RandomState(seed), pyspiel.UniformProbabilitySampler(seed, 0, 1)
    bot = ismcts.ISMCTSBot(
        game,
        mcts.RandomRolloutEvaluator(1, random),
        uct_c=2,
        max_simulations=1000,
        random_state=random,
        final_policy_type=ismcts.ISMCTSFinalPolicyType.NORMALIZED_VISITED_COUNT,
    )
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))  # seeded
    return policy.tabular_policy_from_callable(game, lambda state: dict(bot.get_policy(state)))


def by_deep_cfr(game, seed):
    deep_cfr.set_seed(seed)
    solver = deep_cfr.DeepCFRSolver(
        game,
        policy_network_layers=(64,),
        advantage_network_layers=(64,),
        num_iterations=30,
        num_traversals=100,
        learning_rate=1e-3,
        batch_size_advantage=256,
        batch_size_strategy=1024,
        memory_capacity=50_000,
        policy_network_train_steps=1500,
        advantage_network_train_steps=200,
        seed=seed,
    )
    solver.solve()
    return policy.tabular_policy_from_callable(game, solver.action_probabilities)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    torch.set_num_threads(1)
    games = openspiel.game("kuhn-poker"), pyspiel.load_game("kuhn_poker")
    print("| Policy | boardkit's game | OpenSpiel's own |\n|---|---|---|")
    for name, find in ("Random", at_random), ("ISMCTS", by_ismcts), ("Deep CFR", by_deep_cfr):
        ours, theirs = (exploitability.exploitability(game, find(game, seed)) for game in games)
        print(f"| {name} | {ours:.3f} | {theirs:.3f} |", flush=True)


if __name__ == "__main__":
    main()
