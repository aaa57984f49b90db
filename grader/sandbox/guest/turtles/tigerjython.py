"""TigerJython's `gturtle`. Its turtle starts to the north, counts headings clockwise, and jumps with `setPos`."""

import math
import random
from copy import copy
from typing import Any, Self

from ..environment.drawing import INERT
from .canvas import canvas
from .colours import NAMES, code_of
from .modules import add_aliases, add_idle, default_turtle, public_functions
from .pen import Pen

# What concerns only the window, its events or pictures from files.
_IDLE = (
    "addKeyListener addMouseListener addStatusBar beep clip delay dispose drawBkImage drawImage enableRepaint "
    "getKey getKeyCode getKeyCodeWait getKeyWait hideStatusBar msgDlg playTone putSleep repaint savePlayground "
    "setColor setCursor setEndCap setFont setFramePosition setFramePositionCenter setPlaygroundSize setSpeed "
    "setStatusText setTitle showStatusBar sound speed toBottom toTop wakeUp wrap"
)
_EVENTS = "onKeyHit onKeyPressed onMouseClicked onMouseDragged onMouseHit onMouseMoved onMousePressed onMouseReleased"


def makeColor(*given: Any) -> str:
    parts = given[0] if len(given) == 1 else given
    if isinstance(parts, str):
        if not (code := code_of(parts)):
            raise ValueError(f"unknown colour: {parts}")
        return code
    most = 1 if any(isinstance(part, float) for part in parts) else 255
    return "#" + "".join(f"{min(255, max(0, round(part * 255 / most))):02x}" for part in parts[:3])


def _point(x: Any, y: Any) -> tuple[float, float]:
    x, y = (x.getPos() if isinstance(x, Turtle) else x) if y is None else (x, y)
    return x, y


class Turtle:
    def __init__(self, *window: Any, **events: Any) -> None:
        self._pen, self._font_size = Pen(angle=90), 24
        self._states: list[tuple[float, float, float]] = []
        self._fills_to: tuple[float | None, float | None] | None = None

    def _go(self, x: float, y: float) -> None:
        pen = self._pen
        if self._fills_to:
            to_x, to_y = self._fills_to
            ends = [(a if to_x is None else to_x, b if to_y is None else to_y) for a, b in ((x, y), (pen.x, pen.y))]
            pen.mark("fill", pen.colour, len(canvas.log), [pen.x, pen.y, x, y, *ends[0], *ends[1]])
        pen.go(x, y)

    def forward(self, distance: float) -> None:
        self._go(*self._pen.ahead(distance))

    def back(self, distance: float) -> None:
        self._go(*self._pen.ahead(-distance))

    def left(self, angle: float) -> None:
        self._pen.angle += angle

    def right(self, angle: float) -> None:
        self._pen.angle -= angle

    def moveTo(self, x: Any, y: Any = None) -> None:
        self._go(*_point(x, y))

    def setPos(self, x: Any, y: Any = None) -> None:
        self._pen.go(*_point(x, y), draws=False)

    def setX(self, x: float) -> None:
        self.setPos(x, self._pen.y)

    def setY(self, y: float) -> None:
        self.setPos(self._pen.x, y)

    def setRandomPos(self, width: float, height: float) -> None:
        self.setPos(width * (random.random() - 0.5), height * (random.random() - 0.5))

    def setRandomHeading(self) -> None:
        self.heading(360 * random.random())

    def home(self) -> None:
        self.setPos(0, 0)
        self.heading(0)

    def heading(self, degrees: float | None = None) -> float:
        if degrees is not None:
            self._pen.angle = 90 - degrees
        return (90 - self._pen.angle) % 360

    def towards(self, x: Any, y: Any = None) -> float:
        return (90 - self._pen.angle_to(*_point(x, y))) % 360

    def distance(self, x: Any, y: Any = None) -> float:
        return math.dist(self.getPos(), _point(x, y))

    def getX(self) -> float:
        return round(self._pen.x, 4)

    def getY(self) -> float:
        return round(self._pen.y, 4)

    def getPos(self) -> list[float]:
        return [self.getX(), self.getY()]

    def leftArc(self, radius: float, angle: float = 360) -> None:
        self._pen.arc(radius, angle)

    def rightArc(self, radius: float, angle: float = 360) -> None:
        self._pen.arc(-radius, angle)

    def dot(self, diameter: float) -> None:
        self._pen.mark("dot", self._pen.colour, diameter + 0, self.getPos())

    def openDot(self, diameter: float) -> None:
        rim = Pen(angle=90)
        rim.x, rim.y, rim.is_visible, rim.entries = self._pen.x + diameter / 2, self._pen.y, False, self._pen.entries
        rim.colour, rim.width = self._pen.colour, self._pen.width
        rim.arc(diameter / 2, 360)

    def label(self, *parts: object, adjust: str = "l") -> None:
        self._pen.mark("text", self._pen.colour, self._font_size, self.getPos(), adjust[0] + " ".join(map(str, parts)))

    def setFontSize(self, size: int) -> None:
        self._font_size = size + 0

    def penUp(self) -> None:
        self._pen.is_down = False

    def penDown(self) -> None:
        self._pen.is_down = True

    def isPenUp(self) -> bool:
        return not self._pen.is_down

    def penErase(self) -> None:
        self._pen.colour = canvas.background

    def penWidth(self, width: float | None = None) -> float:
        self._pen.width = self._pen.width if width is None else width + 0
        return self._pen.width

    def setPenColor(self, *colour: Any) -> None:
        self._pen.colour = makeColor(*colour)

    def setFillColor(self, *colour: Any) -> None:
        self._pen.fill_colour = makeColor(*colour)

    def getPenColor(self) -> str:
        return self._pen.colour

    def getFillColor(self) -> str:
        return self._pen.fill_colour

    def startPath(self) -> None:
        self._pen.begin_fill()

    def fillPath(self) -> None:
        self._pen.end_fill()

    def fillToPoint(self, x: Any = None, y: Any = None) -> None:
        self._fills_to = (self._pen.x, self._pen.y) if x is None else _point(x, y)

    def fillToHorizontal(self, y: float) -> None:
        self._fills_to = None, y

    def fillToVertical(self, x: float) -> None:
        self._fills_to = x, None

    def fillOff(self) -> None:
        self._fills_to = None

    def fill(self, *point: Any) -> None:
        if canvas.is_kept:
            raise ValueError("fill() needs a screen: use startPath() and fillPath()")

    def clean(self, *colour: Any) -> None:
        for pen in canvas.pens:
            pen.clear()
        if colour:
            canvas.set_background(makeColor(*colour))

    def clearScreen(self) -> None:
        self.clean()
        self.home()

    def pushState(self) -> None:
        self._states.append((self._pen.x, self._pen.y, self._pen.angle))

    def popState(self) -> None:
        self._pen.x, self._pen.y, self._pen.angle = self._states.pop()

    def hideTurtle(self) -> None:
        self._pen.is_visible = False

    def showTurtle(self) -> None:
        self._pen.is_visible = True

    def clone(self) -> Self:
        twin = copy(self)
        twin._pen, twin._states = self._pen.twin(), []
        return twin


add_idle(Turtle, _IDLE)
add_aliases(
    Turtle,
    "forward=fd back=bk=backward left=lt right=rt moveTo=lineTo heading=setHeading=setH=getHeading towards=direction "
    "leftArc=leftCircle rightArc=rightCircle penUp=pu penDown=pd penErase=pe clean=clear clearScreen=cs hideTurtle=ht "
    "penWidth=setPenWidth=setLineWidth=getPenWidth showTurtle=st",
)

EXPORTS: dict[str, Any] = {
    **public_functions(Turtle),
    **dict.fromkeys(("makeTurtle", "getTurtle"), lambda *look, **events: default_turtle(Turtle)),
    **dict.fromkeys(_EVENTS.split(), lambda function: function),
    **dict.fromkeys(("Options", "TurtleFrame", "getPixelColor", "getPixelColorStr"), INERT),
    "Turtle": Turtle,
    "makeColor": makeColor,
    "getRandomX11Color": lambda: random.choice(list(NAMES)),
    "getPlaygroundWidth": lambda: 800,
    "getPlaygroundHeight": lambda: 600,
    "isDisposed": lambda: False,
    "inputInt": lambda prompt="": int(input(prompt)),
    "inputFloat": lambda prompt="": float(input(prompt)),
    "inputString": lambda prompt="": input(prompt),
}
