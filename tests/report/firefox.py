"""Drives headless Firefox over Marionette, on a port of this machine that Firefox picks."""
import json
import shutil
import socket
import subprocess
import time

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 120  # seconds


class Browser:
    def __init__(self, folder):
        (folder / "user.js").write_text('user_pref("marionette.port", 0);\n')
        self.process = subprocess.Popen(
            [PROGRAM, "--headless", "--marionette", "--offline", "--profile", folder],
            env={"HOME": str(folder)}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port, deadline = folder / "MarionetteActivePort", time.monotonic() + PATIENCE
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, "Firefox is silent"
            time.sleep(0.1)
        self.stream = socket.create_connection(("127.0.0.1", int(port.read_text())),
                                               PATIENCE).makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession")

    def close(self):
        self.call("Marionette:Quit")
        self.stream.close()
        self.process.wait(PATIENCE)

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, answer = self.receive()
        assert error is None, error
        return answer

    def open(self, path):
        self.call("WebDriver:Navigate", url=path.as_uri())

    def back(self):
        self.call("WebDriver:Back")

    def reload(self):
        self.call("WebDriver:Refresh")

    def evaluate(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}")["value"]

    def click(self, selector):
        found = self.call("WebDriver:FindElement", using="css selector", value=selector)["value"]
        self.call("WebDriver:ElementClick", id=next(iter(found.values())))
