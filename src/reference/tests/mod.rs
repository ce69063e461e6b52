mod floats;
mod integers;
mod programs;
