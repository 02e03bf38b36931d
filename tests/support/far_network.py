"""Two hosts on one machine, with a poor link between them and nothing else in reach.

The test runs again in a network namespace of its own, as the laptop. The tablet has another. The kernel's
netem may be missing, so the packets pass through this process, which delays and loses them.
"""

import ctypes
import fcntl
import heapq
import itertools
import os
import random
import select
import socket
import struct
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

LAPTOP, TABLET = "192.168.77.1", "192.168.77.2"
_INSIDE = "VOICE_BALANCE_TEST_NAMESPACE"
_TUNSETIFF, _TUN_WITHOUT_HEADERS = 0x400454CA, 0x1001


def ran_in_its_own_namespace(request):
    """Outside, runs this test inside and returns True. Inside, returns False."""
    if os.environ.get(_INSIDE):
        return False
    as_root = ["--map-root-user"] if os.geteuid() else []
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", request.node.nodeid]
    done = subprocess.run(
        ["unshare", *as_root, "--net", *pytest],
        cwd=request.config.rootpath,
        env=os.environ | {_INSIDE: "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr
    return True


class Link(threading.Thread):
    """`delay` is in seconds, each way. `loss` is a share of packets. `enter` runs a command on the tablet."""

    def __init__(self, ends, namespace):
        super().__init__(daemon=True)
        self.delay, self.loss, self.lost, self.is_closed = 0.02, 0.01, 0, False
        self.enter, self._ends, self._namespace = ["nsenter", f"--net={namespace}"], ends, namespace

    def connect_on_tablet(self, port):
        """A socket to the tablet's own loopback. A thread can move there by itself."""

        def connect():
            with Path(self._namespace).open() as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
            return socket.create_connection(("127.0.0.1", port))

        with ThreadPoolExecutor() as there:
            return there.submit(connect).result()

    def run(self):
        chance, order, waiting = random.Random(0), itertools.count(), []
        while not self.is_closed:
            wait = max(waiting[0][0] - time.monotonic(), 0) if waiting else 0.1
            for end in select.select(self._ends, [], [], wait)[0]:
                packet = os.read(end, 2**16)
                if chance.random() < self.loss:
                    self.lost += 1
                else:
                    other = self._ends[end == self._ends[0]]
                    heapq.heappush(waiting, (time.monotonic() + self.delay, next(order), other, packet))
            while waiting and waiting[0][0] <= time.monotonic():
                os.write(*heapq.heappop(waiting)[2:])


@contextmanager
def poor_link():
    assert os.environ.get(_INSIDE), "this must never touch the machine's own network"
    holder = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tablet:
        tablet.stdout.readline()
        link = Link([_tun("laptop"), _tun("tablet")], f"/proc/{tablet.pid}/ns/net")
        subprocess.run(["ip", "link", "set", "tablet", "netns", str(tablet.pid)], check=True)
        for prefix, name, address in (([], "laptop", LAPTOP), (link.enter, "tablet", TABLET)):
            steps = f"link set lo up\naddress add {address}/24 dev {name}\nlink set {name} up\n"
            subprocess.run([*prefix, "ip", "-batch", "-"], input=steps, text=True, check=True)
        link.start()
        try:
            yield link
        finally:
            link.is_closed = True
            link.join()


def _tun(name):
    end = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(end, _TUNSETIFF, struct.pack("16sH", name.encode(), _TUN_WITHOUT_HEADERS))
    return end
