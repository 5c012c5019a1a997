"""Drives headless Chromium over its DevTools pipe, which needs no driver and opens no port."""
import base64
import json
import os
import select
import shutil
import subprocess

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--remote-debugging-pipe"]
PATIENCE = 120  # seconds


class Browser:
    def __init__(self, folder):
        self.downloads = folder / "downloads"
        flags = FLAGS + [f"--user-data-dir={folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads commands on descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", PROGRAM, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.events, self.calls, self.session = b"", [], 0, None
        self.call("Browser.setDownloadBehavior", behavior="allow", eventsEnabled=True,
                  downloadPath=str(self.downloads))
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target,
                                 flatten=True)["sessionId"]
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")
        self.resize(1100, 900)

    def close(self):
        self.process.stdin.close()  # which ends Chromium
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            more = self.process.stdout.read(1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.calls:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def seen(self, method):
        """The parameters of each such event since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def back(self):
        self.events.clear()
        self.evaluate("history.back()")
        # A page that was kept in memory fires no load event.
        while not (self.seen("Page.loadEventFired") or any(
                event.get("type") == "BackForwardCacheRestore"
                for event in self.seen("Page.frameNavigated"))):
            self.receive()

    def reload(self):
        self.events.clear()
        self.call("Page.reload")
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def errors(self):
        self.evaluate("0")  # events arrive before the answer
        logged = [event for event in self.seen("Log.entryAdded")
                  if event["entry"]["level"] == "error"]
        return self.seen("Runtime.exceptionThrown") + logged

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, expression):
        """The value of an expression in `node` for each element that matches."""
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{nodes}.map((node) => {expression})")

    def texts(self, selector):
        return self.each(selector, "node.textContent")

    def text(self, selector):
        """What a reader sees of one element: nothing, if it is hidden."""
        (text,) = self.each(selector, "node.checkVisibility() ? node.innerText : ''")
        return text

    def click(self, selector, aside=0):
        """Clicks with the mouse on the middle of an element, or some pixels to its right."""
        self.each(selector, "node.scrollIntoView({block: 'center'})")
        (box,) = self.each(selector, "node.getBoundingClientRect().toJSON()")
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                      x=box["x"] + box["width"] / 2 + aside, y=box["y"] + box["height"] / 2)

    def download(self, selector):
        """Clicks, and returns the name and the bytes of the file that this saves."""
        self.click(selector)
        while not any(event["state"] == "completed"
                      for event in self.seen("Browser.downloadProgress")):
            self.receive()
        self.events = [event for event in self.events if "download" not in event["method"]]
        (path,) = self.downloads.iterdir()
        content = path.read_bytes()
        path.unlink()
        return path.name, content

    def pdf(self):
        return base64.b64decode(self.call("Page.printToPDF")["data"])
