//! The files that `--picture` writes.

use crate::{CRATE_ON_SLAB, Folder};
use std::fs::File;
use std::io::BufReader;

/// Only bodies that are awake have strong colours.
fn is_vivid(pixel: &[u8]) -> bool {
    pixel[..3].iter().max().unwrap() - pixel[..3].iter().min().unwrap() > 60
}

#[test]
fn a_png_shows_all_of_the_action_and_shows_it_large() {
    let folder = Folder::new();
    folder.text("run wrecking-ball --steps 0 --picture A.PNG");
    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path("A.PNG")).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().size(), (1280, 720));
    let mut pixels = vec![0; 1280 * 720 * 3];
    reader.next_frame(&mut pixels).unwrap();
    let bodies: Vec<_> = (0..).zip(pixels.chunks(3)).filter(|(_, pixel)| is_vivid(pixel)).map(|(at, _)| at).collect();
    assert!(bodies.iter().all(|at| (10..1270).contains(&(at % 1280)) && (10..710).contains(&(at / 1280))));
    assert!(bodies[bodies.len() - 1] / 1280 - bodies[0] / 1280 > 500);
}

#[test]
fn a_gif_shows_a_crate_fall_in_real_time_before_a_steady_camera() {
    let folder = Folder::new().with("crate.usda", CRATE_ON_SLAB);
    let report = folder.json("run crate.usda --rate 30 --steps 9 --picture a.gif");
    assert_eq!(report["digest"], folder.json("run crate.usda --rate 30 --steps 9")["digest"]);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(File::open(folder.path("a.gif")).unwrap()).unwrap().into_iter().flatten().collect();
    assert_eq!(frames.len(), 10);
    assert_eq!(frames[..9].iter().map(|frame| frame.delay).sum::<u16>(), 30);
    let (mut screen, mut tops) = (vec![false; 640 * 360], Vec::new());
    for (index, frame) in frames.iter().enumerate() {
        let drawn: Vec<_> = frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0).collect();
        assert!(if index == 0 { drawn.len() == screen.len() } else { drawn.len() < screen.len() / 10 });
        drawn.into_iter().for_each(|(at, pixel)| screen[at] = is_vivid(pixel));
        tops.push(screen.iter().position(|&vivid| vivid).unwrap() / 640);
    }
    assert!(tops.is_sorted() && tops[9] > tops[0] + 15, "{tops:?}");
}
