import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import drove
import pytest

FOREVER = 10**12


def crowd():
    """Large enough for the core to start its threads."""
    return drove.World("boids", seed=1, agents=20_000, width=400, height=400, threads=2)


def hash_after(world, steps=3):
    world.step(steps)
    return world.hash


def assert_whole(world):
    assert world.hash == hash_after(crowd(), world.clock)


def interrupt_when(condition):
    def watch():
        while not condition():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    threading.Thread(target=watch, daemon=True).start()


def test_an_interrupt_stops_between_whole_steps():
    world = crowd()
    interrupt_when(lambda: world.clock > 3)
    with pytest.raises(KeyboardInterrupt):
        world.step(FOREVER)
    world.step()
    assert_whole(world)


def test_an_interrupted_sweep_leaves_no_process(tmp_path):
    interrupt_when(lambda: (tmp_path / "long.csv.journal").exists())
    with pytest.raises(KeyboardInterrupt):
        drove.sweep("boids", steps=FOREVER, out="long.csv")
    assert not (tmp_path / "long.csv").exists()
    assert len(drove.sweep("boids", steps=1, out="other.csv")["run"]) == 1


def test_stepping_releases_the_gil():
    world, order = drove.World("boids", agents=200_000, width=600, height=600, threads=1), []
    thread = threading.Thread(target=lambda: (world.step(), order.append("stepped")))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that a thread goes on until it lets go
    try:
        thread.start()
        order.append("meanwhile")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert order == ["meanwhile", "stepped"]


def test_threads_share_a_world():
    world = crowd()
    tasks = [lambda: world.step(2), world.agents, world.measures, lambda: world.pairs(1), lambda: world.add(0)] * 5
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda task: task(), tasks))
    assert world.clock == 10
    assert_whole(world)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worlds_go_to_other_processes_after_threads_have_run(method):
    world = crowd()
    world.step(2)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(hash_after, [world] * 2).get(120) == [hash_after(world)] * 2
        with pytest.raises(drove.InputError, match="boids"):
            pool.apply_async(drove.World, ["boid"]).get(120)


def test_a_child_inherits_a_whole_world_from_a_thread_that_is_stepping():
    world, stop = crowd(), threading.Event()

    def keep_stepping():
        while not stop.is_set():
            world.step(5)

    thread = threading.Thread(target=keep_stepping)
    thread.start()
    while world.clock == 0:
        time.sleep(0.01)
    child = multiprocessing.get_context("fork").Process(target=lambda: (world.step(), assert_whole(world)), daemon=True)
    child.start()
    stop.set()
    thread.join()
    child.join(120)
    assert child.exitcode == 0
