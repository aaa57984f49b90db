"""Python's `turtle`: all that moves or draws. What concerns only the window, its events or its speed does nothing."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from typing import Any, Self

from ..environment.drawing import INERT
from .canvas import WHITE, canvas
from .colours import code_of
from .modules import add_aliases, add_idle, public_functions
from .pen import Pen

# With the nose along x. The turtle's is a plain stand-in.
_SHAPES: dict[str, list[float]] = {
    "classic": [0, 0, -9, 5, -7, 0, -9, -5],
    "arrow": [10, 0, 0, 10, 0, -10],
    "triangle": [11.5, 0, -5.8, 10, -5.8, -10],
    "square": [10, 10, -10, 10, -10, -10, 10, -10],
    "circle": [10 * part(step * math.tau / 20) for step in range(20) for part in (math.cos, math.sin)],
    "turtle": [16, 0, 9, 3, 8, 9, 2, 6, -6, 8, -8, 0, -6, -8, 2, -6, 8, -9, 9, -3],
    "blank": [],
}
_UNDOS = 1000


class TurtleGraphicsError(Exception):
    pass


class Terminator(Exception):
    pass


class Vec2D(tuple[float, float]):
    def __new__(cls, x: float, y: float) -> Self:
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> tuple[float, float]:
        return self[0], self[1]

    def __add__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def rotate(self, angle: float) -> "Vec2D":
        sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
        return Vec2D(self[0] * cosine - self[1] * sine, self[0] * sine + self[1] * cosine)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"


def _code(given: tuple[Any, ...]) -> str:
    colour = given[0] if len(given) == 1 else given
    if isinstance(colour, str):
        if (code := code_of(colour)) is None:
            raise TurtleGraphicsError(f"bad color string: {colour}")
        return code
    try:
        red, green, blue = (round(part * 255 / canvas.colour_range) for part in colour)
    except (TypeError, ValueError):
        raise TurtleGraphicsError(f"bad color arguments: {colour}") from None
    if not 0 <= min(red, green, blue) <= max(red, green, blue) <= 255:
        raise TurtleGraphicsError(f"bad color sequence: {colour}")
    return f"#{red:02x}{green:02x}{blue:02x}"


def _as_told(given: tuple[Any, ...]) -> Any:
    return given[0] if len(given) == 1 else given


def _point(x: Any, y: Any) -> tuple[float, float]:
    x, y = (x.position() if isinstance(x, Turtle) else x) if y is None else (x, y)
    return x, y


class TurtleScreen:
    def __init__(self, *window: Any) -> None:
        self._background: Any = "white"

    def bgcolor(self, *args: Any) -> Any:
        if not args:
            return self._background
        canvas.set_background(_code(args) or WHITE)
        self._background = _as_told(args)
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode in (1, 255):
            canvas.colour_range = 255 if cmode == 255 else 1.0
        return canvas.colour_range if cmode is None else None

    def mode(self, mode: str | None = None) -> str | None:
        if mode is None:
            return canvas.mode
        canvas.mode = mode.lower()
        self.resetscreen()
        return None

    def turtles(self) -> list["Turtle"]:
        return [pen.owner for pen in canvas.pens if isinstance(pen, _OwnedPen)]

    def resetscreen(self) -> None:
        for turtle in self.turtles():
            turtle.reset()

    def clearscreen(self) -> None:
        for pen in canvas.pens:
            pen.clear()
        canvas.pens.clear()
        canvas.default_pens.clear()
        canvas.set_background(WHITE)

    def window_width(self) -> int:
        return 960

    def window_height(self) -> int:
        return 810

    def screensize(self, canvwidth: Any = None, canvheight: Any = None, bg: Any = None) -> tuple[int, int]:
        if bg:
            self.bgcolor(bg)
        return 400, 300

    def textinput(self, title: str, prompt: str) -> str:
        return input(prompt)

    def numinput(self, title: str, prompt: str, default: Any = None, minval: Any = None, maxval: Any = None) -> float:
        return float(input(prompt))

    def getshapes(self) -> list[str]:
        return sorted(_SHAPES)

    def no_animation(self) -> nullcontext[None]:
        return nullcontext()

    def getcanvas(self) -> Any:
        return INERT

    cv = _root = INERT


add_idle(
    TurtleScreen,
    "addshape bgpic bye delay done exitonclick listen mainloop onclick onkey onkeypress onkeyrelease onscreenclick "
    "ontimer register_shape save setup setworldcoordinates title tracer update",
)
add_aliases(TurtleScreen, "clearscreen=clear resetscreen=reset")
_screen = TurtleScreen()


class _OwnedPen(Pen):
    owner: "Turtle"


def _undoable(action: Callable[..., Any]) -> Callable[..., Any]:
    def remembered(self: "Turtle", *args: Any, **options: Any) -> Any:
        if canvas.is_kept:
            pen = self._pen
            self._undos.append((pen.x, pen.y, pen.angle, pen.is_down, len(pen.entries)))
        return action(self, *args, **options)

    remembered.__name__ = remembered.__qualname__ = action.__name__
    return remembered


class Turtle:
    """Its own attributes begin with `_`, since students derive classes from it."""

    screen = _screen

    def __init__(self, shape: Any = "classic", undobuffersize: int = _UNDOS, visible: bool = True) -> None:
        self._pen = _OwnedPen(self._zero)
        self._pen.owner, self._shape, self._full_circle = self, shape if isinstance(shape, str) else "classic", 360.0
        Turtle.reset(self)
        self._pen.is_visible = visible

    def reset(self) -> None:
        pen = self._pen
        pen.clear()
        pen.first_angle = self._zero
        pen.restart()
        self._undos: list[tuple[float, float, float, bool, int]] = []
        self._stretch, self._speed = (1.0, 1.0), 3
        Turtle.color(self, "black")

    def clear(self) -> None:
        self._pen.clear()

    @property
    def _zero(self) -> float:
        return 90.0 * (canvas.mode == "logo")

    def _heading_of(self, angle: float) -> float:
        degrees = round(90 - angle if canvas.mode == "logo" else angle, 10) % 360
        return degrees * self._full_circle / 360

    @_undoable
    def forward(self, distance: float) -> None:
        self._pen.go(*self._pen.ahead(distance))

    @_undoable
    def backward(self, distance: float) -> None:
        self._pen.go(*self._pen.ahead(-distance))

    @_undoable
    def left(self, angle: float) -> None:
        self._pen.angle += angle * (360 / self._full_circle)

    @_undoable
    def right(self, angle: float) -> None:
        self._pen.angle -= angle * (360 / self._full_circle)

    @_undoable
    def setheading(self, to_angle: float) -> None:
        degrees = to_angle * (360 / self._full_circle)
        self._pen.angle = 90 - degrees if canvas.mode == "logo" else degrees

    @_undoable
    def goto(self, x: Any, y: Any = None) -> None:
        self._pen.go(*_point(x, y))

    @_undoable
    def setx(self, x: float) -> None:
        self._pen.go(x, self._pen.y)

    @_undoable
    def sety(self, y: float) -> None:
        self._pen.go(self._pen.x, y)

    @_undoable
    def home(self) -> None:
        self._pen.go(0, 0)
        self._pen.angle = self._zero

    def teleport(self, x: float | None = None, y: float | None = None, *, fill_gap: bool = False) -> None:
        pen = self._pen
        if breaks_off := pen.outline is not None and not fill_gap:
            pen.end_fill()
        pen.go(pen.x if x is None else x, pen.y if y is None else y, draws=False)
        if breaks_off:
            pen.begin_fill()

    @_undoable
    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        self._pen.arc(radius, 360 if extent is None else extent * 360 / self._full_circle, steps)

    @_undoable
    def dot(self, size: Any = None, *color: Any) -> None:
        pen = self._pen
        if not color and isinstance(size, str | tuple):
            size, color = None, (size,)
        diameter = size or pen.width + max(pen.width, 4)
        pen.mark("dot", _code(color) if color else pen.colour, diameter + 0, [pen.x, pen.y])

    @_undoable
    def stamp(self) -> int:
        pen, shape = self._pen, _SHAPES.get(self._shape, [])
        corners = (
            Vec2D(x * self._stretch[1], y * self._stretch[0]) for x, y in zip(shape[::2], shape[1::2], strict=True)
        )
        number = len(canvas.log)
        if shape:
            placed = [part for corner in corners for part in corner.rotate(pen.angle) + Vec2D(pen.x, pen.y)]
            pen.mark("fill", pen.fill_colour, number, placed)
        return number

    def clearstamp(self, stampid: int) -> None:
        self._pen.erase([stampid] * canvas.is_kept)

    @_undoable
    def write(self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8, "normal")) -> None:
        pen, size = self._pen, next((abs(part) for part in font if isinstance(part, int)), 8)
        pen.mark("text", pen.colour, size, [pen.x, pen.y], f"{align[0].lower()}{arg}")

    def undo(self) -> None:
        if self._undos:
            pen = self._pen
            pen.x, pen.y, pen.angle, pen.is_down, count = self._undos.pop()
            pen.erase(pen.entries[count:])
            del pen.entries[count:]

    def undobufferentries(self) -> int:
        return len(self._undos)

    @_undoable
    def penup(self) -> None:
        self._pen.is_down = False

    @_undoable
    def pendown(self) -> None:
        self._pen.is_down = True

    def isdown(self) -> bool:
        return self._pen.is_down

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._pen.width
        self._pen.width = float(width) if isinstance(width, str) else width + 0
        return None

    def pencolor(self, *args: Any) -> Any:
        if not args:
            return self._told_pen
        self._pen.colour = _code(args)
        self._told_pen: Any = _as_told(args)
        return None

    def fillcolor(self, *args: Any) -> Any:
        if not args:
            return self._told_fill
        self._pen.fill_colour = _code(args)
        self._told_fill: Any = _as_told(args)
        return None

    def color(self, *args: Any) -> Any:
        if not args:
            return self._told_pen, self._told_fill
        line, fill = args if len(args) == 2 else (_as_told(args),) * 2
        Turtle.pencolor(self, line)
        Turtle.fillcolor(self, fill)
        return None

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> dict[str, Any] | None:
        new, own = (pen or {}) | pendict, self._pen
        now: dict[str, Any] = {
            "shown": own.is_visible,
            "pendown": own.is_down,
            "pensize": own.width,
            "speed": self._speed,
        }
        now = {"pencolor": self._told_pen, "fillcolor": self._told_fill} | now | new
        own.is_visible, own.is_down, own.width = now["shown"], now["pendown"], now["pensize"]
        Turtle.color(self, now["pencolor"], now["fillcolor"])
        return None if new else now

    def begin_fill(self) -> None:
        self._pen.begin_fill()

    def end_fill(self) -> None:
        self._pen.end_fill()

    @contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        try:
            yield
        finally:
            self.end_fill()

    def poly(self) -> nullcontext[None]:
        return nullcontext()

    def filling(self) -> bool:
        return self._pen.outline is not None

    def position(self) -> Vec2D:
        return Vec2D(self._pen.x, self._pen.y)

    def xcor(self) -> float:
        return self._pen.x

    def ycor(self) -> float:
        return self._pen.y

    def heading(self) -> float:
        return self._heading_of(self._pen.angle)

    def towards(self, x: Any, y: Any = None) -> float:
        return self._heading_of(self._pen.angle_to(*_point(x, y)))

    def distance(self, x: Any, y: Any = None) -> float:
        return math.dist((self._pen.x, self._pen.y), _point(x, y))

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_circle = fullcircle

    def radians(self) -> None:
        self._full_circle = math.tau

    def hideturtle(self) -> None:
        self._pen.is_visible = False

    def showturtle(self) -> None:
        self._pen.is_visible = True

    def isvisible(self) -> bool:
        return self._pen.is_visible

    def shape(self, name: str | None = None) -> str | None:
        self._shape = name or self._shape
        return None if name else self._shape

    def shapesize(self, stretch_wid: Any = None, stretch_len: Any = None, outline: Any = None) -> Any:
        if stretch_wid is stretch_len is outline is None:
            return (*self._stretch, 1)
        self._stretch = (stretch_wid or self._stretch[0], stretch_len or stretch_wid or self._stretch[1])
        return None

    def speed(self, speed: Any = None) -> int | None:
        self._speed = speed if isinstance(speed, int) else self._speed
        return self._speed if speed is None else None

    def clone(self) -> Self:
        twin = copy(self)
        twin._pen, twin._undos = self._pen.twin(), []  # type: ignore[assignment]
        twin._pen.owner = twin
        return twin

    def getturtle(self) -> Self:
        return self

    def getscreen(self) -> TurtleScreen:
        return _screen


add_idle(
    Turtle,
    "begin_poly clearstamps end_poly get_poly get_shapepoly onclick ondrag onrelease resizemode settiltangle "
    "setundobuffer shapetransform shearfactor tilt tiltangle",
)
add_aliases(
    Turtle,
    "forward=fd backward=back=bk left=lt right=rt setheading=seth goto=setpos=setposition position=pos penup=pu=up "
    "pendown=pd=down pensize=width hideturtle=ht showturtle=st shapesize=turtlesize getturtle=getpen",
)

EXPORTS: dict[str, Any] = {
    **{name: getattr(_screen, name) for name in vars(TurtleScreen) if not name.startswith(("_", "cv"))},
    **public_functions(Turtle),
    **dict.fromkeys(("Turtle", "Pen", "RawTurtle", "RawPen"), Turtle),
    **{kind.__name__: kind for kind in (TurtleScreen, Vec2D, Terminator, TurtleGraphicsError)},
    "Screen": lambda: _screen,
    "Shape": INERT,
}
