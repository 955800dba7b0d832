"""Train sb3-contrib's MaskablePPO against a bot, and measure it on fresh games.

Needs: pip install ".[gymnasium]" ./examples/classics sb3-contrib
"""

import argparse
from collections import Counter

import torch
from sb3_contrib import MaskablePPO

import boardkit
from boardkit.adapters import gymnasium


def report(title, model, env, games):
    """Play the model's best moves, in each seat in turn."""
    results = Counter()
    for number in range(games):
        seen, _ = env.reset(seed=10**6 + number, options={"seat": number % env.game.players})
        terminated = truncated = False
        while not (terminated or truncated):
            action, _ = model.predict(seen, action_masks=env.action_masks(), deterministic=True)
            seen, reward, terminated, truncated, _ = env.step(action)
        results["wins" if reward > 0 else "loses" if reward < 0 else "draws"] += 1
    shares = (f"{result} {results[result] / games:.1%}" for result in ("wins", "draws", "loses"))
    print(f"{title}: {', '.join(shares)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="tic-tac-toe")
    parser.add_argument("--opponents", default="random")
    parser.add_argument("--steps", type=int, default=30_000, help="actions to learn from")
    parser.add_argument("--test", type=int, default=1000, help="games to measure with")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.steps, args.test) < 1 or args.seed < 0:
        parser.error("--steps and --test must be 1 or more, and --seed 0 or more.")
    try:
        env = gymnasium.env(args.game, args.opponents, own_first=True, strict=True)
    except boardkit.BoardkitError as error:
        parser.error(str(error))

    torch.set_num_threads(1)  # the network is too small to gain from more
    model = MaskablePPO("MlpPolicy", env, seed=args.seed)
    print(f"{env.game.name} against {args.opponents}, {args.test} games with the seats alternated")
    report("Untrained", model, env, args.test)
    model.learn(args.steps)
    report(f"After {model.num_timesteps} steps", model, env, args.test)


if __name__ == "__main__":
    main()
