"""The English word lists that the guards and the contrast pairs rest on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIONS = _words("not no never none neither nor nothing nobody nowhere without non hardly rarely")

# Words that can be added, dropped or exchanged without changing a fact.
FILLERS = _words(
    """a an the is are was were be been being am it its they them their this that these those which
    who whom whose what there here do does did done has have had having will would shall should can
    could may might of and also as so then thus therefore hence i you your we our us he she his her
    him my me just very really simply basically s because since well itself themselves such how"""
)

# Small words that do carry a fact when one takes another's place.
RELATIONS = _words(
    """to from in into on onto at by for with within out up down over under above below before after
    between through during against about across along around toward towards off per via than or but
    if when while where why until unless all any some each every both only other another"""
)

FUNCTION_WORDS = FILLERS | RELATIONS | NEGATIONS

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
NUMBER_WORDS = {word: str(value) for value, word in enumerate(_UNITS.split())} | {
    word: str(value * 10) for value, word in enumerate(_TENS.split(), 3)
}

# Each entry sets the words on the left of the slash against those on the right.
_OPPOSED = """
increase,rise,grow,raise,gain/decrease,fall,drop,reduce,shrink,decline,lose,lower
more,greater,most/less,fewer,least  high,higher,highest/low,lower,lowest  many,much/few,little
large,big,larger,bigger,largest/small,smaller,smallest,tiny
long,longer,longest/short,shorter,shortest
fast,faster,quick,quickly,rapid,rapidly/slow,slower,slowly
strong,stronger,strengthen/weak,weaker,weaken  hot,hotter,warm,warmer,heat/cold,colder,cool,cooler
heavy,heavier/light,lighter  wet/dry  hard,harder,difficult/soft,softer,easy,easier
thick,thicker/thin,thinner  wide,broad/narrow  loud,louder/quiet,quieter  tight,tighter/loose,looser
deep/shallow  bright,brighter/dim,dark,darker  good,better,best/bad,worse,worst
right,correct,true/wrong,false,incorrect  left/right  yes/no  positive/negative
open/closed,close,shut  on/off  up,upward/down,downward  above,over/below,under
before,earlier,early/after,later,late  first/last  begin,start,beginning/end,stop,finish
inside,internal,inner,within/outside,external,outer  in,into/out  to,toward,towards/from,away
enter/leave,exit  input/output  import/export  include/exclude  add,insert/remove,delete,subtract
absorb,store,take/release,emit,reflect,give  attract/repel  push/pull,pop  send/receive  read/write
expand,dilate,relax/contract,constrict  melt/freeze  evaporate/condense  inhale/exhale
connect,connected,join,attach,combine/separate,separated,disconnect,split,divide  multiply/divide
same,equal,identical,similar/different,opposite  always/never,sometimes  all,every/none,some
allow,enable,permit,promote,cause,stimulate,activate/prevent,block,inhibit,forbid,suppress
accept,support,agree/reject,oppose,refuse  success,succeed/failure,fail  win/lose  buy/sell
create,build,produce,make/destroy,consume,break  producer/consumer  supply/demand
surplus/shortage,deficit  profit/loss  rich,wealthy/poor  cheap,cheaper/expensive  asset/liability
credit/debit  inflation/deflation  maximum,maximize/minimum,minimize  major,majority/minor,minority
simple/complex  full/empty  public/private  local/global,remote
static,fixed,constant/dynamic,variable  temporary/permanent  active/passive
present,presence/absent,absence  alive,living/dead  old,older/new,young,younger  top/bottom
front,head/back,rear,tail  north,northern/south,southern  east,eastern/west,western
horizontal/vertical  parallel/series,serial,perpendicular  odd/even  ascending/descending
acid,acidic/base,basic,alkaline  solid/liquid,gas  dominant/recessive  male/female  parent/child
artery/vein  anode/cathode  oxidation,oxidized/reduction,reduced  conductor/insulator
solute/solvent  kinetic/potential  concave/convex  sink/float  day/night  summer/winter  urban/rural
war/peace  physical/chemical,mental,logical  natural/artificial
benefit,advantage,help/harm,drawback  safe/dangerous  client/server  hardware/software
encrypt,encode/decrypt,decode  source/destination  cause/effect  objective/subjective
qualitative/quantitative  inductive/deductive  specific/general  near,closer/far,farther
single/multiple,double  explicit/implicit  required,mandatory/optional  common,often/rare,seldom
"""
OPPOSITES = frozenset(
    pair
    for left, right in (entry.split("/") for entry in _OPPOSED.split())
    for one in left.split(",")
    for other in right.split(",")
    for pair in ((one, other), (other, one))
)

# Beginnings that turn a word into its opposite: (in)dependent, hyper-/hypotonic.
OPPOSED_PREFIXES = (
    *(("", prefix) for prefix in "un in im ir il non dis de a an anti".split()),
    *(
        tuple(entry.split("/"))
        for entry in """hyper/hypo endo/exo in/ex im/ex in/de inter/intra intra/extra pre/post
        over/under micro/macro homo/hetero mono/poly sub/super up/down pro/eu a/e en/de""".split()
    ),
)

# A note made of these words tells how to mark, not what the answer is.
MARKING_WORDS = _words(
    """mark marker grade grader award give credit point score full partial half deduct penalise
    penalize accept acceptable allow ignore check assess use see refer apply consult follow please
    rubric criteria criterion scheme guide guideline handbook syllabus lecture slide notes chapter
    textbook page week according manual manually hand spelling grammar punctuation style wording
    word length sentence paragraph answer response student question essay lenient generous strict
    judgement judgment discretion reasonable sensible valid relevant suitable appropriate good clear
    clearly clarity coherent coherence quality effort attempt argued argument reasoning written
    understanding demonstrate show explanation explain example detail depth structure correct
    correctly complete accurate accuracy own equivalent similar error mistake minor matter count
    required needed total maximum worth based department thoughtful original key main concept idea
    topic least evidence support"""
)
