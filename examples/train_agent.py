"""Train an agent to beat random play, from the PettingZoo observations and masks alone.

It plays at random, fits a line to what each action went on to earn, and then picks the action
with the best forecast. Needs: pip install ".[pettingzoo]"
"""

import argparse
import math
from collections import defaultdict

import numpy as np

import boardkit
from boardkit.adapters import pettingzoo

DISCOUNT = 0.8  # how much of what follows the next decision is put down to this one
RIDGE = 3.0  # how hard rarely seen features are pulled towards no effect


def features(observation):
    """Counts and scores are squashed, so that they don't drown the 0s and 1s."""
    x = observation["observation"]
    return np.sign(x) * np.log1p(np.abs(x))


def lead(env, agent, observation):
    """The agent's score less the table's mean."""
    scores = env.sections(observation["observation"])["scores"]
    return scores[env.possible_agents.index(agent)] - scores.mean()


def play(env, agent, forecasts, random):
    """Play one game against random seats. Gives the agent's (observation, action) pairs."""
    env.reset()
    decisions = []
    while not (env.terminations[agent] or env.truncations[agent]):
        observation = env.observe(env.agent_selection)
        legal = random.permutation(np.flatnonzero(observation["action_mask"]))
        action = legal[0]
        if env.agent_selection == agent:
            x = features(observation)
            known = [each for each in legal if (agent, each) in forecasts]
            action = max(known, key=lambda each: forecasts[agent, each](x), default=action)
            decisions.append((observation, action))
        env.step(action)
    return decisions


def fit(samples):
    """Ridge regression of earnings on the features that varied."""
    x, y = (np.array(column) for column in zip(*samples, strict=True))
    used = np.flatnonzero(x.max(axis=0) > x.min(axis=0))
    centre, mean = x[:, used].mean(axis=0), y.mean()
    x, y = x[:, used] - centre, y - mean
    if len(x) > len(used):  # both give the same weights, so solve the smaller system
        weights = np.linalg.solve(x.T @ x + RIDGE * np.eye(len(used)), x.T @ y)
    else:
        weights = x.T @ np.linalg.solve(x @ x.T + RIDGE * np.eye(len(x)), y)
    return lambda seen: mean + (seen[used] - centre) @ weights


def train(env, games, random):
    """A forecast for each seat's each action, of the final reward plus the lead gained."""
    samples = defaultdict(list)
    for number in range(games):
        agent = env.possible_agents[number % env.game.players]
        decisions = play(env, agent, {}, random)
        earned, later = env.rewards[agent], lead(env, agent, env.observe(agent))
        for observation, action in reversed(decisions):
            now = lead(env, agent, observation)
            earned, later = DISCOUNT * earned + later - now, now
            samples[agent, action].append((features(observation), earned))
    return {key: fit(each) for key, each in samples.items()}


def report(title, env, forecasts, games, random):
    """Print the win rate on fresh games, with Wilson's 95% interval. A shared win is a share."""
    rate = 0.0
    for number in range(games):
        seat = number % env.game.players
        play(env, env.possible_agents[seat], forecasts, random)
        if seat in (winners := env.match.winners):
            rate += 1 / len(winners)
    rate /= games
    z2 = 1.96**2 / games
    middle = (rate + z2 / 2) / (1 + z2)
    half = math.sqrt(z2 * rate * (1 - rate) + z2**2 / 4) / (1 + z2)
    print(f"{title}: wins {rate:.1%} (95% interval {middle - half:.1%} to {middle + half:.1%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="farm")
    parser.add_argument("--players", type=int)
    parser.add_argument("--train", type=int, default=100, help="games to learn from")
    parser.add_argument("--test", type=int, default=100, help="games to measure with")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.train, args.seed) < 0 or args.test < 1:
        parser.error("--train and --seed must be 0 or more, and --test 1 or more.")
    try:
        env = pettingzoo.env(boardkit.load(args.game, args.players))
    except boardkit.BoardkitError as error:
        parser.error(str(error))

    env.reset(seed=args.seed)  # which seeds every later reset too
    random = np.random.default_rng(args.seed)
    print(f"{env.game.name} against random play, {args.test} games with the seats alternated")
    report("Untrained", env, {}, args.test, random)
    report(f"After {args.train} games", env, train(env, args.train, random), args.test, random)


if __name__ == "__main__":
    main()
