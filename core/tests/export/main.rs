//! Compiles and runs exported source against the library. Needs `g++`, `python3` and a JDK.

mod functions;
mod header;
mod inputs;
mod lists;
mod programs;
mod refusals;
mod rules;
mod tools;
