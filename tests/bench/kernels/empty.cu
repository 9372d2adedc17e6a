// Does nothing, so that a launch can be timed alone.
__global__ void empty()
{
}
