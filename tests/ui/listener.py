"""A player of plain text, who knows only what has been printed."""

import re

from game.ui.plain import session


class Listener:
    def __init__(self, shell):
        self.session = session.Session(shell, self._hear)
        self.heard = []
        self.transcript = []
        self._is_out_of_potions = False
        self.session.tell()

    def _hear(self, text):
        self.heard.append(text)
        self.transcript.append(text)

    @property
    def text(self):
        return "\n".join(self.heard)

    def type(self, *lines):
        """Returns what was said in answer to the last."""
        for line in lines:
            self.heard = []
            self.transcript.append(f"> {line}")
            self.session.answer(line)
        return self.text

    def delve(self, floor, most_lines=1500):
        """Until that floor is announced, or the run ends. Returns whether it was reached."""
        life, has_foes, last = 1.0, False, ""
        for _ in range(most_lines):
            text = self.text
            if re.search(rf"^Floor {floor}[,:] ", text, re.M) or "Read the morgue" in text:
                return "Read the morgue" not in text
            if found := re.findall(r"(?:PEP|Health) (\d+) of (\d+)", text):
                life = int(found[-1][0]) / int(found[-1][1])
            if "called 'healing'" in text or "of healing" in text:
                self._is_out_of_potions = "called" in text
            if ": hostile" in text or "in sight" in text or "Not with" in text:
                has_foes = True
            if re.search("No foe|no foe|othing to fight", text):
                has_foes = False
            last = self._next_line(text, life, has_foes, last)
            self.type(last)
        return False

    def _next_line(self, text, life, has_foes, last):
        if "Type yes or no" in text:
            return "no" if "Go back" in text or "chasm" in text else "yes"
        if "Press Enter" in text or "Recover:" in text:
            return ""
        if "as advised" in text:
            return "*"
        if "Type a number" in text:
            return "1" if last != "1" and "use" not in last else "back"
        if step := re.search(r"stand\. Step (?!off)([a-z-]+)", text):
            return step[1] if "No steps" not in text and last != step[1] else "wait"
        if re.search("That takes|is in the way|is following you|cannot reach", text):
            return "wait"
        if has_foes and life < 0.35 and not self._is_out_of_potions:
            return "use healing"
        if has_foes and (last != "fight" or re.search("hit|miss|hostile|of \\d", text)):
            return "fight"
        if has_foes:
            foe = re.search(r"\d ([a-z-]+): hostile", self.type("look"))
            return foe[1] if foe else "explore"
        if life < 0.7 and last not in ("recover", "", "back"):
            return "recover"
        return "down" if re.search(r"\[down\]|else left|explored", text) else "explore"
