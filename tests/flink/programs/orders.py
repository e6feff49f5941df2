"""The PyFlink job of docs/capture.md."""

from pyflink.common import Types
from pyflink.datastream import StreamExecutionEnvironment

env = StreamExecutionEnvironment.get_execution_environment()
orders = env.from_collection([1, 2, 3], Types.LONG()).filter(lambda order: order > 0)
orders.key_by(lambda order: order % 2, Types.LONG()).reduce(max).uid("totals").print()
env.execute("orders")
