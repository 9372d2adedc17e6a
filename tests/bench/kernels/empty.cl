// Does nothing, so that a launch can be timed alone.
__kernel void empty(void)
{
}
