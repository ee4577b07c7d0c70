"""What lets one test run in both editions: plain addresses, stacked cards and a shared page."""

from tests.browser.standalone import STARTING, run_python, worker_of

_CLIENT = "const { ready, table } = await import('./static/js/standalone/client.js'); await ready;"
_GO = """async (address) => {
  const { go } = await import("./static/js/common/router.js");
  const { addressOf } = await import("./static/js/common/address.js");
  const { lifetime } = await import("./static/js/common/screen.js");
  const shown = () => new Promise((done) => addEventListener("screen", done, { once: true }));
  if (lifetime().aborted) await shown();
  go(address.startsWith("http") ? addressOf(address).href : address);
  await shown();
}"""
_FORGET = """async () => {
  const { settings, STANDARD } = await import("./static/js/common/settings.js");
  Object.assign(settings, STANDARD);
  localStorage.clear();
  sessionStorage.clear();
}"""
_STACK = """
from cardpit.core.notation import read_cards
from cardpit.table import state

state.__dict__.setdefault("unstacked", state.Shoe.remaining)
top = cards and read_cards(cards, decks=8)[0][0]
state.Shoe.remaining = (lambda shoe, decks: iter(top)) if top else state.unstacked
"""


def link(url, address):
    """The link to an address such as `/lab/red-dog?decks=1`, in the site at `url`."""
    return f"{url}?at={address.replace('?', '&', 1)}" if address.startswith("/") else address


def wait_for_python(page):
    page.wait_for_selector("#loading[hidden]", state="attached", timeout=STARTING)


class Started:
    """Python takes seconds to start, so this page changes screens and never loads again."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        wait_for_python(page)
        page.wait_for_selector("#purse:not(:empty)")
        copy = "return JSON.stringify([...(await table.call('copy'))[1]])"
        self._new_store = page.evaluate(f"async () => {{ {_CLIENT} {copy} }}")
        page.goto = lambda address: page.evaluate(_GO, address)

    def stack(self, cards):
        """As `tests.stacking.stacked` does. With no cards, the shoe is shuffled again."""
        run_python(worker_of(self.page, "table"), _STACK, cards=cards)

    def reset(self):
        """Back to a player who has just arrived."""
        self.page.goto("/nowhere")
        replace = "await table.call('replace', new Uint8Array(JSON.parse(store)))"
        self.page.evaluate(f"async (store) => {{ {_CLIENT} {replace} }}", self._new_store)
        self.page.evaluate(_FORGET)
        self.stack("")
