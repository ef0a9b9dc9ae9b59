//! A UDP socket on a bad line.

use ggrs::{Message, NonBlockingSocket};
use heft3d::math::Random;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// One packet in this many is lost.
const LOSS: u64 = 10;
/// The least and the most delay, in frames. Packets overtake each other.
const DELAY: (f64, f64) = (3.0, 5.0);

pub struct BadLine {
    socket: UdpSocket,
    frame: Duration,
    random: Random,
    /// Each with the time at which it is to leave.
    held: Vec<(Instant, SocketAddr, Vec<u8>)>,
}

impl BadLine {
    /// On any free port of the loopback interface.
    pub fn open(frame: Duration, seed: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, frame, random: Random::new(seed), held: Vec::new() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

/// A packet that cannot be sent or read is one more that was lost.
impl NonBlockingSocket<SocketAddr> for BadLine {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if self.random.below(LOSS) > 0
            && let Ok(packet) = bincode::serde::encode_to_vec(message, bincode::config::standard())
        {
            self.held.push((Instant::now() + self.frame.mul_f64(self.random.between(DELAY.0, DELAY.1)), *to, packet));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        for (_, to, packet) in self.held.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            _ = self.socket.send_to(&packet, to);
        }
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((len, from)) = self.socket.recv_from(&mut buffer) {
            let message = bincode::serde::decode_from_slice(&buffer[..len], bincode::config::standard());
            messages.extend(message.map(|(message, _)| (from, message)));
        }
        messages
    }
}
