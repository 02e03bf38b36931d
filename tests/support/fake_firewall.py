"""Windows' firewall, as Microsoft describes it: rules go by a program's full path, and a block wins."""

import re
import shlex
from ipaddress import IPv4Address, IPv4Network


class Firewall:
    def __init__(self):
        self._rules = []

    def answer_prompt_without_rights(self, program):
        """Whichever button is pressed."""
        self._rules.append({"name": "python.exe", "dir": "in", "action": "block", "program": str(program)})

    def run(self, script):
        """The `set` and `netsh` lines of a command file, as an administrator."""
        text = script.read_text(encoding="utf-8").replace("%~dp0", f"{script.parent}/")
        for name, value in re.findall(r'^set "(\w+)=(.*)"$', text, re.MULTILINE):
            text = text.replace(f"%{name}%", value)
        for verb, rest in re.findall(
            r"^netsh advfirewall firewall (\w+) rule (.*) >nul$", text, re.MULTILINE
        ):
            rule = dict(each.split("=", 1) for each in shlex.split(rest))
            if verb == "add":
                self._rules.append(rule)
            else:
                wanted = rule.items() - {("name", "all")}
                self._rules = [each for each in self._rules if not wanted <= each.items()]

    def lets_in(self, program, address):
        """On a new Wi-Fi, which counts as public."""
        actions = {
            rule["action"]
            for rule in self._rules
            if (rule["program"], rule["dir"]) == (str(program), "in")
            and rule.get("profile", "any") in ("any", "public")
            and any(IPv4Address(address) in IPv4Network(each) for each in _remote(rule))
        }
        return actions == {"allow"}


def _remote(rule):
    return rule.get("remoteip", "0.0.0.0/0").split(",")
